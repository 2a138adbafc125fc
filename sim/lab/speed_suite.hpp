#pragma once

#include <optional>
#include <vector>

#include "sim/lab/measurement.hpp"

namespace vklife {

// Returns the speed table's rows that fit the device. A given size or rule replaces each row's own.
std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size,
                               const std::optional<Rule>& rule);

}  // namespace vklife
