#include "sim/census/growth.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/census/emitters/budgeted_universe.hpp"
#include "sim/os/digest.hpp"

namespace vklife {
namespace {

// Returns whether the cells keep gaining this many in each period, or nothing if it takes too much work to
// tell.
std::optional<bool> keepsGaining(const Shape& cells, const Rule& rule, std::uint64_t period,
                                 const Count& gain, const CancelCallback& cancelled) {
  // A glider takes 4 generations per cell.
  const Rect box = boundsOf(cells);
  const Count periods = (Count(std::max(box.width, box.height)) * 8 + 2048) / period + 1;
  const std::optional<Count> total =
      gainAfter(patternOf(normalized(cells)), rule, periods * period, cancelled);
  return total ? std::optional(*total == periods * gain) : std::nullopt;
}

std::optional<ObjectInfo> watchPopulation(ScratchPlane& plane, const Rule& rule, const GrowthBudget& budget,
                                          const CancelCallback& cancelled) {
  const std::uint64_t maxCells = plane.population() + budget.maxCellsGained;
  std::vector<std::uint64_t> populations;
  for (const auto [first, end] : budget.windows) {
    // What grows hardly ever gets cheaper to run.
    if (budget.predictsWork && !populations.empty() &&
        plane.work() + plane.awake() * (end - populations.size()) > budget.maxWork)
      break;
    for (; populations.size() < end; plane.step()) {
      if (plane.isAsleep() || plane.work() > budget.maxWork || plane.population() > maxCells ||
          (cancelled && cancelled()))
        return std::nullopt;
      populations.push_back(plane.population());
    }
    std::optional<ObjectInfo> growth = linearGrowthOf(std::span(populations).subspan(first));
    if (!growth) {
      // Over twice the time, a puffer gains twice the cells, but a breeder four times as many.
      const bool breeds =
          populations.back() > 3 * populations[end / 2] && populations.back() > budget.maxCellsGained / 50;
      if (breeds) break;
      continue;
    }
    growth->since = first;
    if (!budget.confirms) return growth;
    const Count gain = Count(plane.population()) - populations[end - growth->period];
    const std::optional<bool> lasts = keepsGaining(plane.cells(), rule, growth->period, gain, cancelled);
    if (!lasts) break;
    if (*lasts) return growth;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ObjectInfo> linearGrowthOf(std::span<const std::uint64_t> populations) {
  const std::size_t third = populations.size() / 3;
  const auto rise = [&](std::size_t from, std::size_t generations) {
    return static_cast<std::int64_t>(populations[from + generations] - populations[from]);
  };
  const auto riseRepeats = [&](std::size_t generations, std::size_t after) {
    std::size_t from = 0;
    const std::size_t end = populations.size() - generations - after;
    while (from < end && rise(from, generations) == rise(from + after, generations)) ++from;
    return from == end;
  };
  std::size_t period = 1;
  while (period < third && !riseRepeats(period, period)) ++period;
  if (period >= third) return std::nullopt;
  // The gain over one period itself repeats after this many generations.
  std::size_t subperiod = 1;
  while (!riseRepeats(period, subperiod)) ++subperiod;

  // apgsearch's sums wrap around at 32 bits.
  std::uint32_t squares = 0;
  std::uint32_t cubes = 0;
  std::int64_t sum = 0;
  for (std::size_t from = 0; from < period; ++from) {
    const auto step = static_cast<std::uint32_t>(rise(from, subperiod));
    sum += rise(from, subperiod);
    squares += step * step;
    cubes += step * step * step;
  }
  if (sum <= 0) return std::nullopt;
  const std::string moments =
      fmt::format("{}#{}", static_cast<std::int32_t>(squares), static_cast<std::int32_t>(cubes));
  ObjectInfo growth{.kind = ObjectKind::Growth, .period = period};
  growth.apgcode = fmt::format("yl{}_{}_{}_{:02x}", period, subperiod, sum, fmt::join(md5Of(moments), ""));
  for (std::size_t from = 0; from < subperiod; ++from) growth.gains.push_back(rise(from, period));
  return growth;
}

GrowthBudget GrowthBudget::thorough() {
  static constexpr auto kWindows = std::to_array<Window>(
      {{256, 512}, {512, 1024}, {1024, 2048}, {2048, 4096}, {4096, 8192}, {8192, 16'384}, {16'384, 32'768}});
  return {.windows = kWindows,
          .maxWork = 30'000'000,
          .maxCellsGained = 500'000,
          .workForFailures = 60'000'000,
          .confirms = true};
}

// Changing these would change censuses, which could then no longer be merged with those that users have
// saved.
GrowthBudget GrowthBudget::forSoups() {
  // The common puffers have short periods, and the first window finds those far more cheaply.
  static constexpr auto kWindows = std::to_array<Window>({{600, 2400}, {4800, 19'200}});
  constexpr std::uint64_t kNoLimit = std::uint64_t{1} << 62;
  return {.windows = kWindows,
          .maxWork = 8'000'000,
          .maxCellsGained = kNoLimit,
          .workForFailures = 1,
          .predictsWork = true};
}

std::optional<ObjectInfo> findSteadyGrowth(ScratchPlane& plane, const Rule& rule, GrowthBudget& budget,
                                           const CancelCallback& cancelled) {
  std::optional<ObjectInfo> growth = watchPopulation(plane, rule, budget, cancelled);
  if (!growth) budget.workForFailures -= std::min(budget.workForFailures, plane.work() + plane.generation());
  return growth;
}

std::optional<Count> gainAfter(const Cells& cells, const Rule& rule, const Count& generations,
                               const CancelCallback& cancelled) {
  BudgetedUniverse universe(cells, rule, cancelled);
  const Count population = universe.engine().summarize(kEverywhere).population;
  if (!universe.advance(generations)) return std::nullopt;
  return universe.engine().summarize(kEverywhere).population - population;
}

std::string_view codeOfIrregularGrowth(std::span<const std::uint64_t> populations) {
  // The sum of the populations is smoother than they are, and follows a power that is higher by one.
  const auto sumOfFirst = [&](std::size_t count) {
    return std::accumulate(populations.begin(), populations.begin() + static_cast<std::ptrdiff_t>(count),
                           1.0);
  };
  const double power = std::log2(sumOfFirst(populations.size()) / sumOfFirst(populations.size() / 4)) / 2;
  if (power < 1.15) return kPathological;
  if (power < 1.65) return kReplicator;
  if (power < 2.1) return "zz_LINEAR";
  return power < 2.9 ? "zz_EXPLOSIVE" : "zz_QUADRATIC";
}

}  // namespace vklife
