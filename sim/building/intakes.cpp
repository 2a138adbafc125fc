#include "sim/building/intakes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "sim/building/repetition.hpp"

namespace vklife {
namespace {

// This is counted as in ScratchPlane::work(), and takes a few seconds.
constexpr std::uint64_t kMaxWorkForIntakes = 4'000'000;
constexpr std::int64_t kGenerationsToRecover = 160;

Point scaledBy(Point step, std::int64_t times) { return {step.x * times, step.y * times}; }

// Returns a short move that adds 1 to a lane's number. There always is one, since the normal is in lowest
// terms.
Point stepAcross(const Lane& lane) {
  const Point normal = lane.normal();
  if (normal.x == 0) return {0, 1};
  std::int64_t y = 0;
  while (floorMod(1 - y * normal.y, normal.x) != 0) ++y;
  return {(1 - y * normal.y) / normal.x, y};
}

// The ship as it is comes first.
std::vector<Cycle> inEachDirection(const Cycle& ship, const Rule& rule) {
  std::vector<Cycle> ships{ship};
  for (const LinearMap& map : symmetriesOf(rule).maps) {
    if (std::ranges::count(ships, map(ship.shift), &Cycle::shift) > 0) continue;
    Cycle turned{{}, map(ship.shift)};
    for (const Shape& phase : ship.phases)
      turned.phases.push_back(oriented(moved(phase, Point{} - ship.phases.front().front()), map));
    ships.push_back(std::move(turned));
  }
  return ships;
}

class IntakeSearch {
 public:
  // The ships come every so many generations, or else only one does.
  IntakeSearch(const Cycle& catalyst, std::uint64_t every, const ObjectClassifier& classifier,
               const CancelCallback& cancelled)
      : catalyst_(catalyst),
        box_(envelopeBoxOf(catalyst)),
        every_(every),
        classifier_(classifier),
        cancelled_(cancelled) {}

  bool isStopped() const { return work_ > kMaxWorkForIntakes || (cancelled_ && cancelled_()); }

  void tryEachLane(const Cycle& ship, std::vector<Intake>& found) {
    const Point toMiddle = box_.middle() - ship.phases.front().front();
    const Lane lane = laneOf(ship, 0);
    const Point across = stepAcross(lane);
    const std::int64_t steps = std::gcd(ship.shift.x, ship.shift.y);

    // The ship starts and ends clear of the box. These distances are in the units of across() and along().
    const Rect shipBox = envelopeBoxOf(ship);
    const Point reach{box_.width / 2 + shipBox.width + 3, box_.height / 2 + shipBox.height + 3};
    const Point forwards{std::abs(lane.direction.x), std::abs(lane.direction.y)};
    const std::int64_t lanes = reach.x * forwards.y + reach.y * forwards.x;
    const std::int64_t distance = reach.x * forwards.x + reach.y * forwards.y;
    const std::int64_t stride = lane.along(ship.shift);
    const auto generations = static_cast<std::uint64_t>(
        (2 * distance / stride + 2) * static_cast<std::int64_t>(ship.period()) + kGenerationsToRecover);

    // Each lane is tried from as many places as the ship skips in a period.
    for (std::int64_t place = -lanes * steps; place < (lanes + 1) * steps && !isStopped(); ++place) {
      const Point aside =
          scaledBy(across, floorDiv(place, steps)) + scaledBy(lane.direction, floorMod(place, steps));
      const Point offset =
          toMiddle + aside - scaledBy(ship.shift, floorDiv(lane.along(aside) + distance, stride) + 1);
      if (!touches(laneOf(ship, 0, offset))) continue;
      for (std::size_t phase = 0; phase < catalyst_.period() && !isStopped(); ++phase) {
        if (std::optional<Intake> intake = intakeFor({ship, offset, phase, generations}))
          found.push_back(std::move(*intake));
      }
    }
  }

 private:
  // The ship starts moved by the offset, while the catalyst is in that phase.
  struct Trial {
    const Cycle& ship;
    Point offset;
    std::size_t phase;
    std::uint64_t generations;
  };
  struct Remains {
    Shape cells;
    std::uint64_t generation;
  };

  // Cells affect each other only if they share a neighbour.
  bool touches(const Lane& lane) const {
    const std::int64_t reach = 2 * (std::abs(lane.normal().x) + std::abs(lane.normal().y));
    return std::ranges::any_of(catalyst_.phases, [&](const Shape& phase) {
      return std::ranges::any_of(phase, [&](Point cell) {
        const std::int64_t across = lane.across(cell - lane.anchor);
        return across >= lane.low - reach && across <= lane.high + reach;
      });
    });
  }

  // Sends this many ships, and returns what there is besides the catalyst, if that has recovered.
  std::optional<Remains> send(const Trial& trial, std::uint64_t ships) {
    std::vector<Point> start = catalyst_.phases[trial.phase];
    for (std::uint64_t index = 0; index < ships; ++index)
      std::ranges::copy(moved(cellsAt(trial.ship, Count(0) - index * every_), trial.offset),
                        std::back_inserter(start));
    ScratchPlane plane(classifier_.kernel(), shapeOf(std::move(start)), 16);
    const std::uint64_t before = work_;
    while (plane.generation() < trial.generations + (ships - 1) * every_ && !isStopped()) {
      plane.step();
      work_ = before + plane.work();
    }
    const Shape cells = plane.cells();
    const Shape recovered = cellsAt(catalyst_, plane.generation() + trial.phase);
    if (!includes(cells, recovered)) return std::nullopt;
    return Remains{without(cells, recovered), plane.generation()};
  }

  std::optional<Intake> intakeFor(const Trial& trial) {
    const std::optional<Remains> rest = send(trial, 1);
    if (!rest || rest->cells == moved(cellsAt(trial.ship, rest->generation), trial.offset))
      return std::nullopt;
    const std::vector<Cycle> outputs = periodicPartsOf(rest->cells, classifier_, cancelled_);
    if (outputs.empty() != rest->cells.empty() ||
        !std::ranges::all_of(outputs, [&](const Cycle& part) { return isLeaving(part, box_); }))
      return std::nullopt;
    Intake intake{laneOf(trial.ship, trial.phase, trial.offset)};
    for (const Cycle& output : outputs)
      intake.outputs.push_back(laneOf(output, rest->generation + trial.phase));
    intake.takesStream = every_ == 0 || takesStream(trial, outputs, rest->generation);
    return intake;
  }

  // Each ship of the stream must fare as the single one did, whose outputs are those of that generation.
  bool takesStream(const Trial& trial, const std::vector<Cycle>& outputs, std::uint64_t generation) {
    // This many ships meet every phase that the stream ever meets, and overlap in the catalyst as it does.
    const std::uint64_t ships = catalyst_.period() / std::gcd<std::uint64_t>(catalyst_.period(), every_) +
                                trial.generations / every_ + 1;
    const std::optional<Remains> rest = send(trial, ships);
    if (!rest) return false;
    std::vector<Point> expected;
    for (std::uint64_t index = 0; index < ships; ++index) {
      for (const Cycle& output : outputs)
        std::ranges::copy(cellsAt(output, Count(rest->generation) - generation - index * every_),
                          std::back_inserter(expected));
    }
    return shapeOf(std::move(expected)) == rest->cells;
  }

  const Cycle& catalyst_;
  Rect box_;
  std::uint64_t every_;
  const ObjectClassifier& classifier_;
  const CancelCallback& cancelled_;
  std::uint64_t work_ = 0;
};

// Some cells are this phase of a catalyst, moved by the offset.
struct Placement {
  std::size_t phase = 0;
  Point offset{};
};

std::optional<Placement> placementOf(const Shape& cells, const Cycle& catalyst) {
  for (std::size_t phase = 0; phase < catalyst.period(); ++phase) {
    if (const std::optional<Point> offset = moveBetween(catalyst.phases[phase], cells))
      return Placement{phase, *offset};
  }
  return std::nullopt;
}

// Only the bands move. Their numbers and timings still count from the catalyst.
Intake movedIntake(Intake intake, Point offset) {
  intake.lane.anchor = intake.lane.anchor + offset;
  for (Lane& output : intake.outputs) output.anchor = output.anchor + offset;
  return intake;
}

}  // namespace

std::optional<Cycle> catalystOf(const Shape& cells, const ObjectClassifier& classifier,
                                const CancelCallback& cancelled) {
  constexpr std::uint64_t kLongestPeriodOfCatalyst = 256;
  const Shape rest = separateShips(cells, classifier, cancelled).rest;
  std::optional<Cycle> cycle = findCycle(classifier.kernel(), rest, kLongestPeriodOfCatalyst);
  if (cycle && cycle->shift != Point{}) cycle.reset();
  return cycle;
}

Intakes findIntakes(Cycle catalyst, const Ship& ship, const ObjectClassifier& classifier,
                    const CancelCallback& cancelled) {
  IntakeSearch search(catalyst, ship.every, classifier, cancelled);
  std::vector<Intake> found;
  for (const Cycle& turned : inEachDirection(ship.cycle, classifier.rule()))
    search.tryEachLane(turned, found);
  if (search.isStopped()) return {std::move(catalyst), {}, false};
  if (std::ranges::any_of(found, &Intake::reflects))
    std::erase_if(found, [](const Intake& intake) { return !intake.reflects(); });
  std::ranges::partition(found, &Intake::takesStream);
  return {std::move(catalyst), std::move(found)};
}

bool isPhaseOf(const Shape& cells, const Cycle& catalyst) { return placementOf(cells, catalyst).has_value(); }

std::vector<Intake> intakesOfPlaced(const Intakes& intakes, const Shape& cells) {
  constexpr std::size_t kMaxIntakesShown = 8;
  std::vector<Intake> shown;
  const std::optional<Placement> placement = placementOf(cells, intakes.catalyst);
  for (const Intake& intake : intakes.found) {
    if (!placement || shown.size() == kMaxIntakesShown) break;
    Intake placed = movedIntake(intake, placement->offset);
    if (std::ranges::none_of(shown, [&](const Intake& other) { return other.lane.isSameBand(placed.lane); }))
      shown.push_back(std::move(placed));
  }
  return shown;
}

std::optional<Alignment> alignmentOf(const Intakes& intakes, const Shape& cells, const Cycle& ship,
                                     const Count& shipDelay) {
  const std::optional<Placement> placement = placementOf(cells, intakes.catalyst);
  if (!placement) return std::nullopt;

  // The ship's lane is worked out as the catalyst sees it, from its own place and its first phase.
  const auto seenAfter = [&](Point move) {
    return laneOf(ship, shipDelay + placement->phase, Point{} - placement->offset - move);
  };
  const Lane seen = seenAfter({});
  const auto cost = [](const Alignment& way) {
    return std::tuple(std::abs(way.move.x) + std::abs(way.move.y), way.rewind);
  };
  std::optional<Alignment> best;
  for (const Intake& intake : intakes.found) {
    if (intake.lane.direction != seen.direction || !intake.takesStream) continue;
    constexpr std::int64_t kFarthest = std::int64_t{1} << 40;
    const Count apart = seen.number - intake.lane.number;
    if (apart != apart.clamped(-kFarthest, kFarthest)) continue;
    Point move = scaledBy(stepAcross(seen), apart.clamped(-kFarthest, kFarthest));
    for (std::int64_t steps = std::gcd(ship.shift.x, ship.shift.y); steps > 0; --steps) {
      if (const Lane there = seenAfter(move); there.phase == intake.lane.phase) {
        Alignment way{movedIntake(intake, placement->offset), move,
                      remainderOf(there.timing - intake.lane.timing, intakes.catalyst.period())};
        if (!best || cost(way) < cost(*best)) best = std::move(way);
        break;
      }
      move = move + seen.direction;
    }
  }
  return best;
}

}  // namespace vklife
