#pragma once

#include <optional>

#include "sim/base/progress.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

// A surprising rule is tried on a soup of this density.
constexpr double kSurpriseDensity = 0.35;

// Tries random Life-like and Generations rules on a small soup, and returns the first under which it neither
// dies, freezes nor boils. Returns nothing if it is cancelled.
std::optional<Rule> surprisingRule(std::uint64_t seed, const ProgressCallback& onProgress = {});

}  // namespace vklife
