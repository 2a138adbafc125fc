#pragma once

#include <iosfwd>
#include <span>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

#include "render/palette.hpp"

namespace vklife {

struct Bitmap {
  glm::uvec2 size{0};
  // The pixels go row by row.
  std::vector<Color> pixels;
};

// This is only for the files that are built into the program.
Bitmap readPng(std::string_view bytes);

// Throws WriteError.
void writePng(std::ostream& output, std::span<const Color> pixels, std::uint32_t width);

}  // namespace vklife
