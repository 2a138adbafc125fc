// Golly's grid suffixes: T100,80, K40*+1,30, S50.

#include <string>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {
namespace {

struct Side {
  std::int64_t length = 0;
  bool twisted = false;
  std::int64_t shift = 0;
};

Side takeSide(std::string_view& text) {
  if (text.empty() || !isDigit(text.front())) throw InputError("a grid needs its size, as in :T100,80");
  Side side;
  side.length = takeInteger(text, kLongestSide, "the grid's side").value_or(0);
  side.twisted = takePrefix(text, "*");
  side.shift = takeInteger(text, kLongestSide, "the grid's shift").value_or(0);
  side.twisted = side.twisted || takePrefix(text, "*");
  if (side.length > 0) side.shift %= side.length;
  return side;
}

Edges edgesOf(char letter, const Side& width) {
  switch (toLower(letter)) {
    case 'p':
      return Edges::Plane;
    case 't':
      return Edges::Torus;
    case 'k':
      return width.twisted ? Edges::KleinTopTwist : Edges::KleinSideTwist;
    case 'c':
      return Edges::CrossSurface;
    default:
      return Edges::Sphere;
  }
}

void require(bool condition, const char* otherwise) {
  if (!condition) throw InputError(otherwise);
}

}  // namespace

Topology parseGrid(std::string_view text) {
  const std::string compact = withoutBlanks(text);
  require(compact.find_first_of("PTKCSptkcs") == 0,
          "a grid starts with P (plane), T (torus), K (Klein bottle), C (cross-surface) or S (sphere)");
  std::string_view rest = std::string_view(compact).substr(1);
  const Side width = takeSide(rest);
  const Side height = takePrefix(rest, ",") ? takeSide(rest) : Side{width.length};
  if (!rest.empty()) throw InputError(fmt::format("unexpected {} after the grid's size", inQuotes(rest)));

  Topology grid{edgesOf(compact.front(), width), {width.length, height.length}, {width.shift, height.shift}};
  const bool klein = grid.edges == Edges::KleinTopTwist || grid.edges == Edges::KleinSideTwist;
  const bool shifted = grid.shift != Point{};
  require(grid.finite() || grid.edges == Edges::Plane || grid.edges == Edges::Torus,
          "only a plane or a torus can have an infinite side (0)");
  require(grid.edges != Edges::Sphere || width.length == height.length, "a sphere is square, as in :S50");
  require(klein || (!width.twisted && !height.twisted), "only a Klein bottle takes a twist (*)");
  require(!width.twisted || !height.twisted,
          "a Klein bottle has one twist (*); a cross-surface, :C, has both");
  require(!shifted || klein || grid.edges == Edges::Torus, "only a torus or a Klein bottle can be shifted");
  require(!shifted || grid.finite(), "a grid with an infinite side cannot be shifted");
  require(width.shift == 0 || height.shift == 0, "a grid can be shifted along one side, not both");
  if (klein) {
    require((width.twisted ? height : width).shift == 0,
            "a Klein bottle's shift goes on its twisted side (*)");
    const auto effective = [](const Side& side) { return side.shift != 0 && side.length % 2 == 0 ? 1 : 0; };
    grid.shift = {effective(width), effective(height)};
  }
  return grid.unbounded() ? Topology{} : grid;
}

}  // namespace vklife
