#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/analysis/population_csv.hpp"

namespace vklife {

// The population at some of a run's generations, in order.
class PopulationLog {
 public:
  // Past this limit, every second sample is dropped.
  static constexpr std::size_t kMostSamples = std::size_t{1} << 22;

  // The log counts only at multiples of this interval. With 0, it counts wherever that is nearly free.
  std::uint64_t every() const { return every_; }
  void setEvery(std::uint64_t generations) { every_ = generations; }

  // Returns nothing if no further count is wanted. `stride` is the engine's.
  std::optional<Count> generationsToNext(const Count& generation, const Count& stride) const;
  void add(PopulationSample sample, double seconds);
  void forgetFrom(const Count& generation);

  std::span<const PopulationSample> samples() const { return samples_; }
  // Returns at most `count` samples, spread evenly over the generations.
  std::vector<PopulationSample> overview(std::size_t count) const;
  std::vector<PopulationSample> latest(std::size_t count) const;

 private:
  std::vector<PopulationSample> samples_;
  std::uint64_t every_ = 0;
  double leastSeconds_ = 0;
};

}  // namespace vklife
