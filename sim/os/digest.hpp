#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vklife {

std::array<std::uint8_t, 32> sha256Of(std::string_view bytes);
std::array<std::uint8_t, 16> md5Of(std::string_view bytes);

}  // namespace vklife
