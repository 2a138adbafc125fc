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
  // Past this, every other sample goes.
  static constexpr std::size_t kMostSamples = std::size_t{1} << 22;

  // Counts at each multiple of this, and nowhere else. With 0, wherever that costs next to nothing.
  std::uint64_t every() const { return every_; }
  void setEvery(std::uint64_t generations) { every_ = generations; }

  // How far a run may go before a count is wanted; nothing if none is. `stride` is the engine's.
  std::optional<std::uint64_t> generationsToNext(std::uint64_t generation, std::uint64_t stride) const;
  // `seconds` is what the count took.
  void add(PopulationSample sample, double seconds);
  void forgetFrom(std::uint64_t generation);

  std::span<const PopulationSample> samples() const { return samples_; }
  // At most `count`, spread evenly over the generations.
  std::vector<PopulationSample> overview(std::size_t count) const;
  std::vector<PopulationSample> latest(std::size_t count) const;

 private:
  std::vector<PopulationSample> samples_;
  std::uint64_t every_ = 0;
  double leastSeconds_ = 0;
};

}  // namespace vklife
