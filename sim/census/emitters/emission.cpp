#include "sim/census/emitters/emission.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/census/emitters/crossings.hpp"
#include "sim/census/emitters/mechanism.hpp"
#include "sim/census/fate.hpp"
#include "sim/census/object_names.hpp"

namespace vklife {
namespace {

constexpr std::uint64_t kMaxEmissionWork = 20'000'000;
constexpr std::uint64_t kMaxCellsEmitted = 200'000;

// Returns the shortest time after which the ships that travel like this one have taken each other's places.
std::uint64_t streamPeriodOf(const Fate::Object& ship, const Mechanism& mechanism) {
  const auto period = static_cast<std::int64_t>(mechanism.period);
  const MovingBox pace{{}, ship.shift, static_cast<std::int64_t>(ship.period)};
  std::vector<Cycle> ships;
  for (const Cycle& cycle : mechanism.outputs) {
    if (pace.keepsPaceWith({{}, cycle.shift, std::ssize(cycle.phases)})) ships.push_back(cycle);
  }
  // A rake's stream is seen from the rake.
  const auto shipsAt = [&](std::int64_t age) {
    return moved(cellsAfter(ships, age),
                 {-mechanism.shift.x * age / period, -mechanism.shift.y * age / period});
  };
  const Rect near = boundingBoxOf(boundsOf(shipsAt(0)), boundsOf(shipsAt(period)));
  const MovingBox drift = pace.seenFrom({{}, mechanism.shift, period});
  const std::int64_t reach = std::max(near.width, near.height) * pace.period /
                                 std::max(std::abs(drift.shift.x), std::abs(drift.shift.y)) +
                             2;
  std::vector<Point> cells;
  for (std::int64_t periods = -reach; periods <= reach; ++periods) {
    for (const Point cell : shipsAt(periods * period)) cells.push_back(cell);
  }
  const Shape stream = shapeOf(std::move(cells));
  for (std::int64_t age = 1; age < period; ++age) {
    const bool whole =
        period % age == 0 && mechanism.shift.x * age % period == 0 && mechanism.shift.y * age % period == 0;
    if (whole && includes(stream, shipsAt(age))) return static_cast<std::uint64_t>(age);
  }
  return mechanism.period;
}

Emission emissionOf(const Mechanism& mechanism, ObjectClassifier& classifier) {
  std::map<std::tuple<std::string, std::int64_t, std::int64_t>, Emission::Output> outputs;
  for (const Cycle& cycle : mechanism.outputs) {
    const PlacedCluster placed = classifier.findPeriod(cycle.phases.front(), cycle.period());
    for (const Fate::Object& object : objectsOf(placed, classifier.rule())) {
      Emission::Output& output = outputs[{object.apgcode, object.shift.y, object.shift.x}];
      if (output.objects.count == 0) {
        output = {{object.apgcode, object.name},
                  object.shift,
                  object.period,
                  object.shift == Point{} ? 0 : streamPeriodOf(object, mechanism)};
      }
      ++output.objects.count;
    }
  }
  Emission emission{mechanism.period, mechanism.shift};
  for (auto& [key, output] : outputs) emission.outputs.push_back(std::move(output));
  std::ranges::sort(emission.outputs, {}, [](const Emission::Output& output) {
    return std::tuple(output.shift == Point{}, -static_cast<std::int64_t>(output.objects.count),
                      output.objects.apgcode, output.shift.y, output.shift.x);
  });
  return emission;
}

// The mechanism predicts every population, which is far quicker than running a large gun for long enough.
ObjectInfo growthOf(const Mechanism& mechanism) {
  const auto populationOf = [](const std::vector<Cycle>& cycles, std::size_t age) {
    std::uint64_t population = 0;
    for (const Cycle& cycle : cycles) population += cycle.phases[age % cycle.period()].size();
    return population;
  };
  if (const std::optional<std::uint64_t> common = commonPeriodOf(mechanism, mechanism.period)) {
    std::vector<std::uint64_t> populations = mechanism.populations;
    for (std::size_t age = 0; populations.size() < 4 * *common + 4; ++age)
      populations.push_back(populations[age] + populationOf(mechanism.outputs, age));
    // Strays matter only through their changes, and there may be thousands that never change in size.
    for (const Cycle& stray : mechanism.strays) {
      if (stray.period() == 1) continue;
      for (std::size_t age = 0; age < populations.size(); ++age)
        populations[age] += stray.phases[age % stray.period()].size();
    }
    if (std::optional<ObjectInfo> growth = linearGrowthOf(populations)) return std::move(*growth);
  }
  double gain = 0;
  for (const Cycle& cycle : mechanism.outputs) {
    for (const Shape& phase : cycle.phases)
      gain += static_cast<double>(phase.size()) / static_cast<double>(cycle.period());
  }
  return {.period = mechanism.period, .gains = {static_cast<std::int64_t>(std::ceil(gain - 1e-9))}};
}

struct GunScan {
  std::optional<Mechanism> mechanism{};
  // This counts the periods that could not be proved.
  int failures = 0;
};

// Runs the plane to that generation, and tries each period after which the active cells are back in place.
// The mechanism has no outputs if all the cells are.
GunScan scanForGun(const Dissection& now, ScratchPlane& plane, std::uint64_t end, std::uint64_t maxCells,
                   BudgetedRuns& runs) {
  // If this many periods fail, the streams have probably not yet reached all that lies in their way.
  constexpr int kMaxFailures = 12;
  const std::uint64_t start = plane.generation();
  int failures = 0;
  while (plane.generation() < end && plane.population() <= maxCells && runs.step(plane)) {
    if (now.active.empty() || failures == kMaxFailures) continue;
    const auto missing =
        std::ranges::find_if_not(now.active, [&](Point cell) { return plane.isAlive(cell); });
    runs.chargeFor(static_cast<std::uint64_t>(missing - now.active.begin()));
    if (missing != now.active.end()) continue;
    Shape later = plane.cells();
    if (later == now.cells) return {Mechanism{.period = plane.generation() - start}};
    if (auto mechanism = proveMechanism(now, std::move(later), plane.generation() - start, {}, runs))
      return {std::move(mechanism)};
    ++failures;
  }
  return {.failures = failures};
}

// Returns each move of at most this many cells that puts all of `part` among `cells`.
std::vector<Point> movesInto(const Shape& part, const Shape& cells, std::int64_t farthest,
                             BudgetedRuns& runs) {
  // A long trail fits in many places, so cells from all over the part are tried first.
  constexpr std::size_t kSamples = 32;
  const auto fits = [&](Point move, std::size_t spacing) {
    std::size_t i = 0;
    while (i < part.size() && hasCell(cells, part[i] + move)) i += spacing;
    runs.chargeFor(i / spacing);
    return i >= part.size();
  };
  std::vector<Point> moves;
  for (const Point cell : cells) {
    const Point move = cell - part.back();
    if (std::max(std::abs(move.x), std::abs(move.y)) > farthest) continue;
    if (runs.stopped()) break;
    if (fits(move, part.size() / kSamples + 1) && fits(move, 1)) moves.push_back(move);
  }
  return moves;
}

// The population's period may hold those of the outputs, and may be a fraction of the mechanism's if that has
// a symmetry. So this tries each divisor of a multiple of it.
std::optional<Mechanism> tryLikelyPeriods(const Dissection& now, std::uint64_t populationPeriod,
                                          BudgetedRuns& runs) {
  const std::uint64_t multiple = 12 * populationPeriod;
  std::optional<Shape> later = now.cells;
  std::uint64_t age = 0;
  for (std::uint64_t period = 1; period <= multiple && !now.active.empty(); ++period) {
    if (multiple % period != 0) continue;
    later = runs.advanced(std::move(*later), period - std::exchange(age, period));
    if (!later) break;
    for (const Point move : movesInto(now.active, *later, static_cast<std::int64_t>(period), runs)) {
      if (auto mechanism = proveMechanism(now, *later, period, move, runs)) return mechanism;
    }
  }
  return std::nullopt;
}

}  // namespace

GunSearch findGun(const Shape& cells, std::uint64_t longestPeriod, ObjectClassifier& classifier,
                  const CancelCallback& cancelled) {
  constexpr std::uint64_t kFirstScan = 1024;

  const std::uint64_t maxCells = cells.size() + kMaxCellsEmitted;
  BudgetedRuns runs(classifier, kMaxEmissionWork, cancelled);
  ScratchPlane plane(classifier.kernel(), cells, 1);
  GunSearch search;
  Rect wasActive;
  std::size_t mostActive = cells.size();
  for (std::uint64_t scan = kFirstScan; scan <= longestPeriod; scan *= 2) {
    if (plane.isAsleep() || plane.population() > maxCells || runs.stopped()) break;
    const Dissection now = dissect(plane.cells(), runs);
    // What is active has moved on, as a puffer does.
    const Rect active = boundsOf(now.active);
    if (!active.empty() && !wasActive.empty() && intersection(active.grown(64), wasActive).empty()) break;
    wasActive = active;
    // Or it keeps spreading, as a breeder does.
    if (now.active.size() > 2 * mostActive + 2000) break;
    mostActive = std::max(mostActive, now.active.size());
    const auto [mechanism, failures] = scanForGun(now, plane, plane.generation() + scan, maxCells, runs);
    search.cameBack = search.cameBack || failures > 0;
    if (mechanism) {
      if (mechanism->outputs.empty()) return {ObjectInfo{.settling = Settling()}};
      ObjectInfo gun = growthOf(*mechanism);
      gun.kind = ObjectKind::Gun;
      gun.name = commonNameOf(classifier.rule(), gun.apgcode);
      gun.emission = emissionOf(*mechanism, classifier);
      return {std::move(gun)};
    }
  }
  return search;
}

std::optional<Emission> findEmission(const Shape& cells, const ObjectInfo& growth,
                                     ObjectClassifier& classifier, const CancelCallback& cancelled) {
  constexpr int kAttempts = 3;
  BudgetedRuns runs(classifier, kMaxEmissionWork, cancelled);
  std::optional<Shape> now = cells;
  // A later attempt finds the first ships farther apart, and another phase of the mechanism.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    now = runs.advanced(std::move(*now), growth.since.atMost() + 1);
    if (!now || now->size() > cells.size() + kMaxCellsEmitted) break;
    if (const auto mechanism = tryLikelyPeriods(dissect(*now, runs), growth.period, runs))
      return emissionOf(*mechanism, classifier);
  }
  return std::nullopt;
}

}  // namespace vklife
