#pragma once

#include <string_view>

#include "sim/rules/rule.hpp"

namespace vklife {

// Returns what people call the object, such as "block" for xs4_33, or an empty text if it has no name. Only
// Life's objects have names.
std::string_view commonNameOf(const Rule& rule, std::string_view apgcode);

}  // namespace vklife
