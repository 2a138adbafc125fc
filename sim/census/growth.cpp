#include "sim/census/growth.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/os/digest.hpp"

namespace vklife {

std::optional<LinearGrowth> linearGrowthOf(std::span<const std::uint64_t> populations) {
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
  return LinearGrowth{
      period, divideRoundingUp(sum, static_cast<std::int64_t>(subperiod)),
      fmt::format("yl{}_{}_{}_{:02x}", period, subperiod, sum, fmt::join(md5Of(moments), ""))};
}

std::optional<LinearGrowth> findLinearGrowth(const hashlife::BaseCase& kernel, const Shape& cells,
                                             const Cancelled& cancelled) {
  // This is about a second's work.
  constexpr std::uint64_t kMostWork = 8'000'000;
  ScratchPlane plane(kernel, cells, 1);
  std::vector<std::uint64_t> populations;
  // The common puffers have short periods, and cost far less to know by a short run.
  for (const std::size_t longestPeriod : {LinearGrowth::kLongestPeriod / 8, LinearGrowth::kLongestPeriod}) {
    for (; populations.size() < 4 * longestPeriod; plane.step()) {
      if (plane.work() > kMostWork || cancelled()) return std::nullopt;
      populations.push_back(plane.population());
    }
    if (std::optional<LinearGrowth> growth = linearGrowthOf(std::span(populations).subspan(longestPeriod)))
      return growth;
    // What grows hardly ever gets cheaper, so the long run is not begun unless it could be finished.
    const std::size_t generationsLeft = 4 * LinearGrowth::kLongestPeriod - populations.size();
    if (plane.work() + plane.awake() * generationsLeft > kMostWork) break;
  }
  return std::nullopt;
}

std::string_view codeOfIrregularGrowth(std::span<const std::uint64_t> populations) {
  // The sum of the populations is smoother than they are, and follows a power that is higher by one.
  const auto sumOfFirst = [&](std::size_t count) {
    return std::accumulate(populations.begin(), populations.begin() + static_cast<std::ptrdiff_t>(count),
                           1.0);
  };
  const double power = std::log2(sumOfFirst(populations.size()) / sumOfFirst(populations.size() / 4)) / 2;
  if (power < 1.15) return kPathological;
  if (power < 1.65) return "zz_REPLICATOR";
  if (power < 2.1) return "zz_LINEAR";
  return power < 2.9 ? "zz_EXPLOSIVE" : "zz_QUADRATIC";
}

}  // namespace vklife
