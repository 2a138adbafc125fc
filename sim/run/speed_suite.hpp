#pragma once

#include <optional>
#include <vector>

#include "sim/run/measurement.hpp"

namespace vklife {

// The speed table's rows that fit the device. With a size, each engine and rule at that size.
std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size);

// Wall time, as in a headless run: the median of three after a warm-up. The first generations are verified by
// hash against another engine.
Measurement measureSpeed(gpu::Device& device, const Trial& trial);

}  // namespace vklife
