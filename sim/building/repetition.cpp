#include "sim/building/repetition.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/errors.hpp"

namespace vklife {
namespace {

constexpr std::uint64_t kLongestPeriodOfPart = 256;

// Returns the ships that `later` has besides `cells`, if that is all it has and the next period adds as much.
std::vector<Cycle> shipsAdded(const Shape& cells, const Shape& later, std::uint64_t period,
                              const ObjectClassifier& classifier, const CancelCallback& cancelled) {
  if (!includes(later, cells)) return {};
  std::vector<Cycle> ships = periodicPartsOf(without(later, cells), classifier, cancelled);
  if (ships.empty() || std::ranges::any_of(ships, [](const Cycle& ship) { return ship.shift == Point{}; }))
    return {};
  Shape expected = later;
  for (const Cycle& ship : ships) expected = unionOf(expected, cellsAt(ship, period));
  return runOnPlane(later, classifier, period) == expected ? ships : std::vector<Cycle>();
}

}  // namespace

std::optional<Repetition> findRepetition(const Shape& cells, const ObjectClassifier& classifier,
                                         std::uint64_t longestPeriod, const CancelCallback& cancelled) {
  ScratchPlane plane(classifier.kernel(), cells, 1);
  for (std::uint64_t inPhases = 0; plane.generation() < longestPeriod && inPhases <= Cycle::kMaxCells;) {
    if (plane.population() == 0 || plane.isAsleep() || (cancelled && cancelled())) break;
    inPhases += plane.population();
    plane.step();
    if (plane.population() < cells.size()) continue;
    const Shape later = plane.cells();
    if (const std::optional<Point> shift = moveBetween(cells, later))
      return Repetition{plane.generation(), *shift};
    std::vector<Cycle> ships = shipsAdded(cells, later, plane.generation(), classifier, cancelled);
    if (!ships.empty()) return Repetition{plane.generation(), {}, std::move(ships)};
  }
  return std::nullopt;
}

ShipsAndRest separateShips(const Shape& cells, const ObjectClassifier& classifier,
                           const CancelCallback& cancelled) {
  ShipsAndRest parts;
  for (const Shape& cluster : classifier.clustersOf(cells, 4, cancelled).shapes) {
    if (cancelled && cancelled()) break;
    std::optional<Cycle> cycle = findCycle(classifier.kernel(), cluster, 8);
    if (cycle && cycle->shift != Point{}) {
      parts.ships.push_back(std::move(*cycle));
    } else {
      parts.rest.insert(parts.rest.end(), cluster.begin(), cluster.end());
    }
  }
  parts.rest = shapeOf(std::move(parts.rest));
  return parts;
}

std::vector<Cycle> periodicPartsOf(const Shape& cells, const ObjectClassifier& classifier,
                                   const CancelCallback& cancelled) {
  const ShipsAndRest separated = separateShips(cells, classifier, cancelled);
  // A short watch separates parts that are about to collide, while only a long one keeps a shuttle together
  // with its blocks. So each length is tried.
  for (const std::uint64_t generations : {4U, 16U, 64U}) {
    const std::vector<Shape> clusters = classifier.clustersOf(separated.rest, generations, cancelled).shapes;
    std::vector<Cycle> parts = separated.ships;
    for (const Shape& cluster : clusters) {
      std::optional<Cycle> cycle = findCycle(classifier.kernel(), cluster, kLongestPeriodOfPart);
      if (!cycle || (cancelled && cancelled())) break;
      parts.push_back(std::move(*cycle));
    }
    if (cancelled && cancelled()) break;
    if (parts.size() == separated.ships.size() + clusters.size()) return parts;
  }
  return {};
}

void throwTooFarOut() { throw InputError("That would take the cells more than 2^60 from the origin."); }

Point shiftAfter(Point shift, const Count& periods) {
  const auto scaled = [&](std::int64_t step) {
    const Count distance = periods * step;
    const std::int64_t near = distance.clamped(-2 * kCoordinateLimit, 2 * kCoordinateLimit);
    if (distance != near) throwTooFarOut();
    return near;
  };
  return {scaled(shift.x), scaled(shift.y)};
}

Shape cellsAt(const Cycle& cycle, const Count& generation) {
  const std::uint64_t phase = remainderOf(generation, cycle.period());
  return moved(cycle.phases[phase], shiftAfter(cycle.shift, (generation - phase) / cycle.period()));
}

bool isLeaving(const Cycle& ship, const Rect& box) {
  const Rect track = envelopeBoxOf(ship).grown(2);
  const Point shift = ship.shift;
  return shift != Point{} &&
         ((shift.x >= 0 && track.x >= box.right()) || (shift.x <= 0 && track.right() <= box.x) ||
          (shift.y >= 0 && track.y >= box.bottom()) || (shift.y <= 0 && track.bottom() <= box.y));
}

Shape runOnPlane(const Shape& cells, const ObjectClassifier& classifier, std::uint64_t generations) {
  ScratchPlane plane(classifier.kernel(), cells, 1);
  while (plane.generation() < generations) plane.step();
  return plane.cells();
}

std::uint64_t remainderOf(const Count& value, std::uint64_t modulus) {
  return ((value % modulus + modulus) % modulus).atMost();
}

}  // namespace vklife
