#pragma once

#include <optional>
#include <string_view>

#include "sim/rules/rule.hpp"

namespace vklife {

// Knows JvN29, Nobili32 and Hutton32, by these names or their older ones.
std::optional<Rule> vonNeumannRuleNamed(std::string_view name);

}  // namespace vklife
