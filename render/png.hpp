#pragma once

#include <iosfwd>
#include <span>

#include "render/palette.hpp"

namespace vklife {

// Throws WriteError.
void writePng(std::ostream& output, std::span<const Color> pixels, std::uint32_t width);

}  // namespace vklife
