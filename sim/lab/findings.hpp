#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/lab/experiments.hpp"

namespace vklife {

// Says in sentences what an experiment's results show. It skips the results of other experiments, and any
// claim whose measurements are missing.
std::vector<std::string> findingsOf(Experiment experiment, std::span<const Measurement> results);

// Only verified results count, so this may return null.
const Measurement* fastestOf(std::span<const Measurement> results);

}  // namespace vklife
