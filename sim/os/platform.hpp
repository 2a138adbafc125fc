#pragma once

#include <cstdint>

namespace vklife {

enum class Platform : std::uint8_t { Linux, Windows, MacOs };

#if defined(_WIN32)
constexpr Platform kPlatform = Platform::Windows;
#elif defined(__APPLE__)
constexpr Platform kPlatform = Platform::MacOs;
#else
constexpr Platform kPlatform = Platform::Linux;
#endif

}  // namespace vklife
