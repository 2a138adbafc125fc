#include "sim/analysis/population_log.hpp"

#include <algorithm>

namespace vklife {
namespace {

// By default, a run is counted only if a count is this quick, and this often per e-fold growth in length.
constexpr double kCheapCountSeconds = 0.002;
constexpr std::uint64_t kCountsPerGrowth = 64;

}  // namespace

std::optional<Count> PopulationLog::generationsToNext(const Count& generation, const Count& stride) const {
  const Count last = samples_.empty() ? generation : samples_.back().generation;
  const Count from = std::max(last, generation);
  if (every_ > 0) return (from / every_ + 1) * every_ - generation;
  if (leastSeconds_ > kCheapCountSeconds) return std::nullopt;
  const Count length = samples_.empty() ? 0 : last - samples_.front().generation;
  const Count gap = std::max<Count>(length / kCountsPerGrowth / stride, 1) * stride;
  return last + gap > generation ? last + gap - generation : stride;
}

void PopulationLog::add(PopulationSample sample, double seconds) {
  // The estimate rises slowly, so that one count on a busy machine does not end the counting.
  leastSeconds_ = std::min(seconds, 1.5 * leastSeconds_ + kCheapCountSeconds / 8);
  if (!samples_.empty() && sample.generation <= samples_.back().generation) return;
  if (every_ > 0 && sample.generation % every_ != 0) return;
  if (samples_.size() == kMostSamples) {
    for (std::size_t index = 0; index < kMostSamples / 2; ++index) samples_[index] = samples_[2 * index];
    samples_.resize(kMostSamples / 2);
  }
  samples_.push_back(std::move(sample));
}

void PopulationLog::forgetFrom(const Count& generation) {
  samples_.erase(std::ranges::lower_bound(samples_, generation, {}, &PopulationSample::generation),
                 samples_.end());
}

std::vector<PopulationSample> PopulationLog::overview(std::size_t count) const {
  if (samples_.size() <= count) return samples_;
  const Count gap = (samples_.back().generation - samples_.front().generation) / (count - 1) + 1;
  std::vector<PopulationSample> picked;
  for (auto next = samples_.begin(); next < std::prev(samples_.end());) {
    picked.push_back(*next);
    next = std::ranges::lower_bound(next, samples_.end(), next->generation + gap, {},
                                    &PopulationSample::generation);
  }
  picked.push_back(samples_.back());
  return picked;
}

std::vector<PopulationSample> PopulationLog::latest(std::size_t count) const {
  const auto tail = samples().last(std::min(count, samples_.size()));
  return {tail.begin(), tail.end()};
}

}  // namespace vklife
