#pragma once

#include <string>
#include <string_view>

namespace vklife {

// Rewrites a kernel to count the subgroups that diverge at any `if` in this text, but for one that only
// returns. See shaders/lab/count_divergence.glsl.
std::string withBranchesCounted(std::string_view kernel);

}  // namespace vklife
