#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/lab/experiments.hpp"

namespace vklife {

// What an experiment's results show, in sentences. Results of other experiments are passed over, and so is
// any claim whose measurements are missing.
std::vector<std::string> findingsOf(Experiment experiment, std::span<const Measurement> results);

// The fastest verified result; null if there is none.
const Measurement* fastestOf(std::span<const Measurement> results);

}  // namespace vklife
