#pragma once

#include <optional>
#include <string>

#include "sim/rules/range_rule.hpp"

namespace vklife {

// Writes the adders and comparators that shaders/planes/range.comp includes. Returns nothing for a rule that
// would need too many, or that weighs its states or cells by their kind.
std::optional<std::string> glslOfRangeRule(const RangeRule& rule, const RangeRule::Outcomes& outcomes);

}  // namespace vklife
