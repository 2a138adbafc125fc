#pragma once

#include <cstdint>
#include <string_view>

#include "sim/space/geometry.hpp"

// These parse the values of options. Each throws InputError, saying what it expected.
namespace vklife {

std::uint64_t parseWhole(std::string_view text, std::uint64_t least, std::uint64_t most);
// Accepts a number from 0 to 1.
double parseShare(std::string_view text);
// Accepts a number above 0.
double parseSeconds(std::string_view text);
// Accepts "WxH", or "N" for NxN.
Size parseSize(std::string_view text, std::int64_t longest);
// Accepts "X,Y".
Point parsePoint(std::string_view text);

}  // namespace vklife
