#pragma once

#include <array>
#include <cstdint>

namespace vklife {

struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend bool operator==(const Color&, const Color&) = default;
};

// A colour for each value of a View's texel.
using Palette = std::array<Color, 256>;

// Live cells are near white. Dying states run from yellow to red, and the dead fade through magenta, violet
// and navy to black over `trailLength` generations.
Palette cellPalette(int states, int trailLength);

// Brightness by density. The faintest still stands out, so that a lone glider can be found.
Palette densityPalette();

}  // namespace vklife
