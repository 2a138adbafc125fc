#include "sim/search/lulls.hpp"

#include <algorithm>
#include <utility>

namespace vklife {

void Lulls::note(std::uint64_t population) {
  ++intervals_;
  if (std::exchange(population_, population) == population) {
    ++quietIntervals_;
    return;
  }
  // This is a little under the shortest streak that can satisfy the test below.
  if (quietIntervals_ >= std::clamp<std::uint64_t>(intervals_ / 4, 9, 19))
    lulls_.push_back({(intervals_ - 1 - quietIntervals_) * kInterval, intervals_ * kInterval});
  quietIntervals_ = 0;
}

std::optional<Sorted> Lulls::earlyEndOf(const Shape& soup, Sorter& sorter) const {
  // apgsearch changes to longer strides after this many rounds, and then hardly ever stops too soon.
  constexpr int kRounds = 400;
  if (lulls_.empty()) return std::nullopt;
  // It looks for a streak of equal populations, and changes between strides of 12 and 8 whenever one breaks.
  ScratchPlane plane(sorter.kernel(), soup, 4);
  std::uint64_t stride = 12;
  std::uint64_t previous = 0;
  for (int round = 0, streak = 0; round < kRounds && plane.generation() < lulls_.back().end; ++round) {
    for (std::uint64_t generation = 0; generation < stride; generation += 4) plane.step();
    if (std::exchange(previous, plane.population()) != plane.population()) {
      streak = 0;
      stride ^= 4;
    } else if (++streak == std::clamp(round / 20 * 5 + 10, 15, 30)) {
      const bool inLull = std::ranges::any_of(lulls_, [&](const Generations& lull) {
        return lull.first <= plane.generation() && plane.generation() < lull.end;
      });
      Sorted sorted = sorter.sort(plane.cells(), stride);
      return inLull && sorted.restless.empty() ? std::optional(std::move(sorted)) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace vklife
