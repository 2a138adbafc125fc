#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vklife {

// Accepts text such as "5206", "5,206" or "1e6". A number with a sign is relative to `present`.
std::optional<std::uint64_t> typedGeneration(std::string_view text, std::uint64_t present);

// The lines are made printable, and empty ones at the end are dropped.
std::vector<std::string> typedLines(std::string_view text);

}  // namespace vklife
