#include "sim/census/joined_edges.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace vklife {
namespace {

// An object may lie across an edge that joins another, if it reaches no farther than this.
constexpr std::int64_t kEdgeMargin = 128;

std::array<Point, 4> mirrorsAcrossEdges(Point cell, const Rect& grid) {
  return {{{2 * grid.x - 1 - cell.x, cell.y},
           {grid.right() - cell.x + grid.right() - 1, cell.y},
           {cell.x, 2 * grid.y - 1 - cell.y},
           {cell.x, grid.bottom() - cell.y + grid.bottom() - 1}}};
}

}  // namespace

Shape withMargin(const Pattern& pattern, const Topology& topology) {
  std::vector<Point> cells = shapeOf(pattern);
  if (topology.edges == Edges::Plane) return cells;
  const Rect grid = topology.area();
  const std::int64_t margin = std::min({kEdgeMargin, grid.width, grid.height});
  const auto addIfAlive = [&](Point outside) {
    if (pattern.get(topology.resolve(outside).value_or(outside)) != 0) cells.push_back(outside);
  };
  // The grid may be far too long to walk around. But a join works both ways, so a cell is shown at a mirror
  // image of the cell that its own mirror image stands for.
  for (std::size_t i = cells.size(); i-- > 0;) {
    for (const Point mirror : mirrorsAcrossEdges(cells[i], grid)) {
      if (!grid.grown(margin).contains(mirror)) continue;
      for (const Point shown : mirrorsAcrossEdges(topology.resolve(mirror).value_or(mirror), grid)) {
        if (grid.grown(margin).contains(shown)) addIfAlive(shown);
      }
    }
  }
  for (std::int64_t i = 0; topology.finite() && i < margin * margin; ++i) {
    for (const std::int64_t x : {grid.x - margin, grid.right()}) {
      for (const std::int64_t y : {grid.y - margin, grid.bottom()})
        addIfAlive({x + i % margin, y + i / margin});
    }
  }
  return shapeOf(std::move(cells));
}

bool isOriginal(const Rect& box, const Topology& topology) {
  const Rect grid = topology.area();
  if (grid.contains(box) || topology.edges == Edges::Plane) return true;
  const auto onGrid = [&](Point cell) { return topology.resolve(cell).value_or(cell); };
  const std::array<Point, 4> corners{{box.corner(),
                                      {box.right() - 1, box.y},
                                      {box.x, box.bottom() - 1},
                                      {box.right() - 1, box.bottom() - 1}}};
  return grid.contains(std::ranges::min(corners, readsBefore, onGrid));
}

}  // namespace vklife
