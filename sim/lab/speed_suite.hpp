#pragma once

#include <optional>
#include <vector>

#include "sim/lab/measurement.hpp"

namespace vklife {

// The speed table's rows that fit the device. A size or a rule replaces each row's own.
std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size,
                               const std::optional<Rule>& rule);

// Takes wall times, as in a headless run: the median of three after a warm-up. The first generations of each
// trial are verified by hash against another engine.
class SpeedMeter {
 public:
  // A repeat lasts up to about `repeatSeconds`.
  explicit SpeedMeter(gpu::Device& device, double repeatSeconds = 0.3)
      : device_(device), repeatSeconds_(repeatSeconds) {}

  Measurement measure(const Trial& trial);

 private:
  struct Expectation {
    Trial trial;
    Summary summary;
  };

  bool verify(Engine& engine, const Trial& trial);

  gpu::Device& device_;
  double repeatSeconds_;
  // Trials that differ only in their tuning share it.
  std::optional<Expectation> expected_;
};

}  // namespace vklife
