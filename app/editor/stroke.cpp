#include "app/editor/stroke.hpp"

#include <cmath>
#include <cstdlib>

namespace vklife {

std::vector<Point> cellsAlong(Point from, Point to, std::int64_t most) {
  const Point way = to - from;
  const std::int64_t count = std::min(std::max(std::abs(way.x), std::abs(way.y)), most);
  std::vector<Point> cells;
  // Counted back from the end, which must be exact however far it is.
  for (std::int64_t left = count - 1; left >= 0; --left) {
    const double share = static_cast<double>(left) / static_cast<double>(count);
    cells.push_back(to - Point{std::llround(share * static_cast<double>(way.x)),
                               std::llround(share * static_cast<double>(way.y))});
  }
  return cells;
}

}  // namespace vklife
