#include "sim/census/shape.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace vklife {

std::size_t ShapeHash::operator()(const Shape& shape) const {
  std::uint64_t hash = 0;
  for (const Point cell : shape)
    hash = (hash + static_cast<std::uint64_t>(cell.x + cell.y * 65599 + 1)) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

Shape shapeOf(std::vector<Point> cells) {
  std::ranges::sort(cells, [](Point a, Point b) { return rowMajorLess(a, b); });
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

Shape shapeOf(const Pattern& pattern) {
  Shape shape;
  shape.reserve(pattern.population());
  if (pattern.tiles().size() == 1) {
    // The bits of a single tile are in reading order already, and are faster to visit than its runs.
    const auto& [corner, tile] = *pattern.tiles().begin();
    for (std::int64_t y = 0; y < kTileSize; ++y) {
      for (std::uint64_t left = tile.occupied(static_cast<std::size_t>(y)); left != 0; left &= left - 1)
        shape.push_back(corner + Point{std::countr_zero(left), y});
    }
    return shape;
  }
  pattern.forEachRun([&](const Run& run) {
    for (std::int64_t x = 0; x < run.length; ++x) shape.push_back(run.start + Point{x, 0});
  });
  return shape;
}

Pattern patternOf(const Shape& shape) {
  Pattern pattern;
  for (const Point cell : shape) pattern.set(cell, 1);
  return pattern;
}

Rect boundsOf(const Shape& shape) {
  if (shape.empty()) return {};
  const auto [left, right] = std::ranges::minmax(shape, {}, &Point::x);
  return Rect::between({left.x, shape.front().y}, {right.x + 1, shape.back().y + 1});
}

Shape moved(Shape shape, Point offset) {
  for (Point& cell : shape) cell = cell + offset;
  return shape;
}

Shape without(const Shape& cells, const Shape& others) {
  Shape rest;
  std::ranges::set_difference(cells, others, std::back_inserter(rest), rowMajorLess);
  return rest;
}

bool hasCell(const Shape& cells, Point cell) { return std::ranges::binary_search(cells, cell, rowMajorLess); }

bool includes(const Shape& cells, const Shape& part) {
  return std::ranges::includes(cells, part, rowMajorLess);
}

Shape unionOf(const Shape& some, const Shape& more) {
  Shape both;
  std::ranges::set_union(some, more, std::back_inserter(both), rowMajorLess);
  return both;
}

Shape normalized(Shape shape) {
  const Point corner = boundsOf(shape).corner();
  return moved(std::move(shape), Point{} - corner);
}

std::optional<Point> moveBetween(const Shape& from, const Shape& to) {
  if (from.empty() || from.size() != to.size()) return std::nullopt;
  const Point move = to.front() - from.front();
  if (!std::ranges::equal(from, to, [&](Point a, Point b) { return a + move == b; })) return std::nullopt;
  return move;
}

std::vector<PlacedState> placedStatesOf(const Pattern& cells) {
  std::vector<PlacedState> list;
  cells.forEachRun([&](const Run& run) {
    for (std::int64_t x = 0; x < run.length; ++x) list.push_back({run.start + Point{x, 0}, run.state});
  });
  return list;
}

}  // namespace vklife
