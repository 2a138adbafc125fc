#pragma once

#include <optional>

#include "render/png.hpp"
#include "sim/engines/engine.hpp"

namespace vklife {

// Draws a region, or else the pattern with a margin, on the CPU: as square cells with no trails, or as
// densities if the cells are too many. Neither side has more pixels than `longestSide`, which must be at
// least 16. Throws InputError if the region is off the grid.
Bitmap plainPictureOf(Engine& engine, const std::optional<Rect>& region, std::uint32_t longestSide,
                      const ColorScheme& scheme);

}  // namespace vklife
