#include "sim/analysis/shape_key.hpp"

#include <algorithm>
#include <vector>

#include "sim/census/shape.hpp"

namespace vklife {
namespace {

using Axis = std::int64_t Point::*;

// Crossing an edge of a shifted torus also moves a cell along that edge, so that axis is settled last.
std::pair<Axis, Axis> axesInOrder(const Topology& topology) {
  return topology.shift.y != 0 ? std::pair(&Point::x, &Point::y) : std::pair(&Point::y, &Point::x);
}

Point sidesOf(const Topology& topology) { return {topology.size.width, topology.size.height}; }

std::uint64_t absorbSigned(std::uint64_t key, std::int64_t value) {
  return absorb(key, static_cast<std::uint64_t>(value));
}

// Returns the start of the least rotation and of its next occurrence, which is past the end if none.
std::pair<std::size_t, std::size_t> minRotations(const std::vector<std::uint64_t>& ring) {
  const std::size_t count = ring.size();
  std::size_t one = 0;
  std::size_t other = 1;
  for (std::size_t same = 0; std::max(one, other) < count && same < count;) {
    const std::uint64_t ofOne = ring[(one + same) % count];
    const std::uint64_t ofOther = ring[(other + same) % count];
    ++same;
    if (ofOne == ofOther) continue;
    (ofOne > ofOther ? one : other) += std::exchange(same, 0);
    if (one == other) ++other;
  }
  return {std::min(one, other), std::max(one, other)};
}

// A torus has no first row or column. So the occupied lines are taken as a ring, in which each has its number
// of cells and the gap to the next. The ring's lexicographically least rotation gives the key and the anchor.
void traceAround(ShapeKey& shape, const std::vector<Point>& cells, Axis axis, std::int64_t side) {
  std::vector<std::int64_t> places;
  places.reserve(cells.size());
  for (const Point cell : cells) places.push_back(floorMod(cell.*axis, side));
  std::ranges::sort(places);

  std::vector<std::int64_t> lines;
  std::vector<std::uint64_t> ring;
  for (auto line = places.begin(); line != places.end();) {
    const auto next = std::upper_bound(line, places.end(), *line);
    const std::int64_t gap = (next == places.end() ? places.front() + side : *next) - *line;
    lines.push_back(*line);
    ring.push_back(absorbSigned(absorbSigned(0, next - line), gap));
    line = next;
  }
  const auto [first, again] = minRotations(ring);
  for (std::size_t i = 0; i < ring.size(); ++i)
    shape.key = absorb(shape.key, ring[(first + i) % ring.size()]);
  shape.anchor.*axis = lines[first];
  shape.recurrence.*axis = again < lines.size() ? lines[again] - lines[first] : side;
}

std::int64_t nearestResidue(std::int64_t value, std::int64_t modulus) {
  return modulus == 0 ? value : floorMod(value + modulus / 2, modulus) - modulus / 2;
}

bool keyNeedsCells(const Topology& topology, const Summary& summary) {
  return topology.edges == Edges::Torus && summary.bounds && summary.population <= ShapeKey::kMaxCellsRead;
}

ShapeKey keyOfCells(const Topology& topology, const Summary& summary, std::vector<Point> cells) {
  ShapeKey shape{absorb(0, summary.population.atMost()), {}, {}};
  if (!summary.bounds) return shape;
  const Rect bounds = summary.clampedBounds();
  const Point extent{bounds.width, bounds.height};
  const bool torus = topology.edges == Edges::Torus;

  const auto [first, second] = axesInOrder(topology);
  for (const Axis axis : {first, second}) {
    const std::int64_t side = sidesOf(topology).*axis;
    if (side == 0 || (torus && cells.empty())) {
      shape.key = absorbSigned(shape.key, extent.*axis);
      shape.anchor.*axis = bounds.corner().*axis;
      shape.recurrence.*axis = side;
    } else if (torus) {
      traceAround(shape, cells, axis, side);
      if (axis != first) break;
      // Takes each cell from the copy of the grid that starts at the anchor.
      for (Point& cell : cells)
        cell.*second += floorDiv(cell.*first - shape.anchor.*first, side) * topology.shift.*second;
    }
  }
  return shape;
}

}  // namespace

ShapeKey shapeKeyOf(Engine& engine, const Summary& summary) {
  if (const std::optional<ShapeKey> shape = shapeKeyOf(engine.topology(), summary)) return *shape;
  return keyOfCells(engine.topology(), summary, shapeOf(engine.read(summary.clampedBounds())));
}

std::optional<ShapeKey> shapeKeyOf(const Topology& topology, const Summary& summary) {
  return keyNeedsCells(topology, summary) ? std::nullopt : std::optional(keyOfCells(topology, summary, {}));
}

std::array<std::int64_t, 4> rankOfMove(Point move) {
  return {std::max(std::abs(move.x), std::abs(move.y)), std::abs(move.x) + std::abs(move.y), move.x, move.y};
}

std::vector<Point> movesBetween(const Topology& topology, Point from, const ShapeKey& to) {
  // This covers every move on a torus of up to 16 cells per side.
  constexpr std::int64_t kMaxPerAxis = 16;
  const auto alongAxis = [&](Axis axis, std::int64_t distance) {
    const std::int64_t recurrence = to.recurrence.*axis;
    const std::int64_t side = sidesOf(topology).*axis;
    const std::int64_t count = recurrence == 0 ? 1 : std::min(side / recurrence, kMaxPerAxis);
    std::vector<std::int64_t> distances;
    for (std::int64_t turn = -count / 2; turn < count - count / 2; ++turn) {
      distances.push_back(nearestResidue(nearestResidue(distance, recurrence) + turn * recurrence,
                                         recurrence == 0 ? 0 : side));
    }
    return distances;
  };
  const auto [first, second] = axesInOrder(topology);
  const Point apart = to.anchor - from;
  const std::int64_t side = sidesOf(topology).*first;
  std::vector<Point> moves;
  for (const std::int64_t along : alongAxis(first, apart.*first)) {
    const std::int64_t crossings = side == 0 ? 0 : (apart.*first - along) / side;
    for (const std::int64_t across : alongAxis(second, apart.*second + crossings * topology.shift.*second)) {
      Point& move = moves.emplace_back();
      move.*first = along;
      move.*second = across;
    }
  }
  std::erase(moves, Point{});
  std::ranges::sort(moves, {}, rankOfMove);
  return moves;
}

}  // namespace vklife
