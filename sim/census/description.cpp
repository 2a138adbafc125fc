#include "sim/census/description.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/base/stopwatch.hpp"
#include "sim/census/census.hpp"
#include "sim/census/growth.hpp"
#include "sim/census/names.hpp"
#include "sim/census/sorter.hpp"
#include "sim/engines/registry.hpp"

namespace vklife {
namespace {

std::optional<Shape> cellsToDescribe(Engine& engine) {
  if (!whyNoObjects(engine.rule()).empty()) return std::nullopt;
  const Summary summary = engine.summarize(kEverywhere);
  if (summary.population == 0 || summary.population > kMostCellsDescribed) return std::nullopt;
  Shape cells = shapeOf(engine.read(kEditable));
  if (cells.size() != summary.population) return std::nullopt;
  return normalized(std::move(cells));
}

Shape without(const Shape& cells, const Shape& others) {
  Shape rest;
  std::ranges::set_difference(cells, others, std::back_inserter(rest), readsBefore);
  return rest;
}

// After each period a gun is as it was, and each of its ships has the place of the one before.
bool staysInPlace(Sorter& sorter, ScratchPlane& plane, std::uint64_t period) {
  const Shape before = plane.cells();
  // A blinker or a stray ship need not show in the population's period.
  for (std::uint64_t generation = 0; generation < 4 * period; ++generation) plane.step();
  return sorter.sort(without(before, plane.cells()), 4).restless.empty();
}

// Returns whether the cells go on gaining as many in each period, or nothing if it takes too long to tell. A
// glider has time to cross the pattern twice, in case something there eats it.
std::optional<bool> keepsGaining(const Shape& cells, const Rule& rule, std::uint64_t period,
                                 const Count& gain, const Cancelled& cancelled) {
  constexpr double kMostSeconds = 5;
  const Rect box = boundsOf(cells);
  const Count periods = (Count(std::max(box.width, box.height)) * 8 + 2048) / period + 1;
  const Count generations = periods * period;
  const std::unique_ptr<Engine> later = createEngine(kHashLifeEngine, nullptr, rule, Topology{});
  later->write(patternOf(cells));
  const Stopwatch clock;
  later->advance(generations.atMost(),
                 [&] { return clock.seconds() > kMostSeconds || (cancelled && cancelled()); });
  if (later->generation() != generations) return std::nullopt;
  return later->summarize(kEverywhere).population == periods * gain + cells.size();
}

}  // namespace

std::optional<CycleDescription> describeCycle(Engine& engine, std::uint64_t period,
                                              const Cancelled& cancelled) {
  const std::optional<Shape> cells = cellsToDescribe(engine);
  if (!cells) return std::nullopt;
  const std::optional<Cycle> cycle = findCycle(cpuKernelOf(engine.rule()), *cells, period);
  if (!cycle || (cancelled && cancelled())) return std::nullopt;

  CycleDescription description;
  const CanonicalForm form = canonicalFormOf(*cycle, symmetriesOf(engine.rule().lifeLike().table()));
  if (!form.body.empty()) description.apgcode = apgcodeOf(*cycle, form);
  description.name = commonNameOf(engine.rule(), description.apgcode);
  Rect all;
  for (std::size_t phase = 0; phase < cycle->period(); ++phase) {
    const Shape& now = cycle->phases[phase];
    const Shape next = cycle->after(phase);
    description.heat += static_cast<double>(without(now, next).size() + without(next, now).size());
    all = hull(all, cycle->shift == Point{} ? boundsOf(now) : boundsOf(normalized(now)));
  }
  description.heat /= static_cast<double>(cycle->period());
  description.box = all.size();
  return description;
}

std::optional<GrowthDescription> describeGrowth(Engine& engine, const Cancelled& cancelled) {
  // This is a few seconds' work.
  constexpr std::uint64_t kMostWork = 30'000'000;
  constexpr std::uint64_t kMostCells = 5 * kMostCellsDescribed;
  constexpr std::size_t kMostGenerations = 6 * LinearGrowth::kLongestPeriod;
  // Nothing grows for ever on a finite grid, and an edge could change what grows on any other.
  if (!engine.topology().unbounded()) return std::nullopt;
  const std::optional<Shape> cells = cellsToDescribe(engine);
  if (!cells) return std::nullopt;
  Sorter sorter(engine.rule());
  ScratchPlane plane(sorter.kernel(), *cells, 1);
  std::vector<std::uint64_t> populations;
  for (std::size_t end = 512; populations.size() < kMostGenerations; end *= 2) {
    for (; populations.size() < end; plane.step()) {
      if (plane.work() > kMostWork || plane.population() > kMostCells || (cancelled && cancelled()))
        return std::nullopt;
      populations.push_back(plane.population());
    }
    const std::optional<LinearGrowth> growth = linearGrowthOf(std::span(populations).subspan(end / 2));
    // Over twice the time, a breeder gains four times the cells and a puffer twice.
    if (!growth && populations.back() > 3 * populations[end / 2] && populations.back() > kMostCells / 50)
      break;
    if (!growth) continue;
    const Count gain = Count(plane.population()) - populations[end - growth->period];
    const std::optional<bool> lasts =
        keepsGaining(plane.cells(), engine.rule(), growth->period, gain, cancelled);
    if (!lasts) break;
    if (!*lasts) continue;
    using enum GrowthDescription::Kind;
    return GrowthDescription{staysInPlace(sorter, plane, growth->period) ? Gun : Puffer, growth->period,
                             growth->cells, growth->apgcode,
                             std::string(commonNameOf(engine.rule(), growth->apgcode))};
  }
  return std::nullopt;
}

}  // namespace vklife
