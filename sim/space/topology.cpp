#include "sim/space/topology.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"

namespace vklife {

Rect Topology::area() const {
  const Rect box = Rect::centered(size);
  Rect cells = kEverywhere;
  if (size.width > 0) cells = {center.x + box.x, cells.y, size.width, cells.height};
  if (size.height > 0) cells = {cells.x, center.y + box.y, cells.width, size.height};
  return cells;
}

std::optional<Point> Topology::resolve(Point cell) const {
  const Rect grid = area();
  if (grid.contains(cell)) return cell;
  if (edges == Edges::Plane) return std::nullopt;

  // Picture the plane tiled with copies of the grid: find the copy, and the place in it.
  const auto [width, height] = grid.size();
  const Point copy{floorDiv(cell.x - grid.x, width), floorDiv(cell.y - grid.y, height)};
  std::int64_t x = floorMod(cell.x - grid.x, width);
  std::int64_t y = floorMod(cell.y - grid.y, height);
  const bool oddColumn = copy.x % 2 != 0;
  const bool oddRow = copy.y % 2 != 0;

  if (edges == Edges::Torus) {
    x += shift.x * floorMod(copy.y, width);
    y += shift.y * floorMod(copy.x, height);
  } else if (edges == Edges::Sphere) {
    if (oddColumn) x = width - 1 - x;
    if (oddRow) y = height - 1 - y;
    if (oddColumn != oddRow) std::swap(x, y);
  } else {
    if (oddRow && edges != Edges::KleinSideTwist) x = width - 1 - shift.x - x;
    if (oddColumn && edges != Edges::KleinTopTwist) y = height - 1 - shift.y - y;
  }
  return Point{grid.x + floorMod(x, width), grid.y + floorMod(y, height)};
}

Topology Topology::resized(Size to) const {
  if (unbounded()) return torus(to);
  if (edges == Edges::Sphere && to.width != to.height)
    throw InputError("a sphere must be as wide as it is high");
  // A Klein bottle's shift has no effect on an odd side.
  const auto kept = [&](std::int64_t by, std::int64_t side) {
    return edges == Edges::Torus || side % 2 == 0 ? by % side : 0;
  };
  return {edges, to, {kept(shift.x, to.width), kept(shift.y, to.height)}};
}

std::string Topology::suffix() const {
  if (unbounded()) return "";
  if (edges == Edges::Sphere) return fmt::format(":S{}", size.width);
  const auto side = [&](std::int64_t length, Edges twisted, std::int64_t by) {
    return fmt::format("{}{}{}", length, edges == twisted ? "*" : "", by == 0 ? "" : fmt::format("{:+}", by));
  };
  return fmt::format(":{}{},{}", "PTKKC"[static_cast<int>(edges)],
                     side(size.width, Edges::KleinTopTwist, shift.x),
                     side(size.height, Edges::KleinSideTwist, shift.y));
}

std::string Topology::description() const {
  if (unbounded()) return "unbounded plane";
  if (!finite()) {
    return fmt::format("endless {}, {} {}", edges == Edges::Torus ? "tube" : "strip",
                       size.width + size.height, size.width > 0 ? "wide" : "high");
  }
  const char* shape = "Klein bottle";
  if (edges == Edges::Plane) shape = "plane";
  if (edges == Edges::Torus) shape = "torus";
  if (edges == Edges::CrossSurface) shape = "cross-surface";
  if (edges == Edges::Sphere) shape = "sphere";
  return fmt::format("{} x {} {}{}", size.width, size.height, shift == Point{} ? "" : "shifted ", shape);
}

}  // namespace vklife
