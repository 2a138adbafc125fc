#pragma once

#include <cstdint>
#include <string_view>

#include "sim/space/geometry.hpp"

// The values of options. Each parser throws InputError, saying what it wanted.
namespace vklife {

std::uint64_t parseWhole(std::string_view text, std::uint64_t least, std::uint64_t most);
// From 0 to 1.
double parseShare(std::string_view text);
// Above 0.
double parseSeconds(std::string_view text);
// "WxH", or "N" for NxN.
Size parseSize(std::string_view text, std::int64_t longest);
// "X,Y".
Point parsePoint(std::string_view text);

}  // namespace vklife
