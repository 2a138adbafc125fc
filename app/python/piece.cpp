#include "app/python/piece.hpp"

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/space/state_array.hpp"

namespace vklife::python {

void Piece::requireStatesOf(const Rule& rule) const {
  if (highest < rule.states()) return;
  throw InputError(fmt::format("The array has a cell of state {}, but {} has only the states 0 to {}.",
                               highest, rule.name(), rule.states() - 1));
}

StateArray::StateArray(const pybind11::buffer& array) : buffer_(array.request()) {
  if (buffer_.ndim != 2 || buffer_.itemsize != 1 || PyBuffer_IsContiguous(buffer_.view(), 'C') == 0)
    throw InputError("Cells are a contiguous array of bytes, with two dimensions.");
}

Piece StateArray::pieceAt(Point corner) const {
  const Rect box{corner.x, corner.y, size().width, size().height};
  Piece piece{{patternOfStates(states(), box), box, {}}, highestOf(states())};
  // Another thread may have changed the array between the two passes over it.
  piece.clip.cells.limitStates(piece.highest + 1);
  return piece;
}

}  // namespace vklife::python
