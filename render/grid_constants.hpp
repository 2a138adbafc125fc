#pragma once

#include <glm/vec2.hpp>

#include "render/palette.hpp"

namespace vklife {

// The push constants of shaders/draw/grid.frag.
struct GridConstants {
  glm::vec2 texelAtOrigin;
  glm::vec2 viewSize;
  glm::vec2 gridLow;
  glm::vec2 gridEnd;
  glm::vec2 workgroupCorner{0};
  glm::vec2 workgroupPixels{0};
  glm::vec2 middle{0};
  glm::vec2 tenthTexel{0};
  glm::vec2 originTexel{0};
  float texelsPerPixel = 1;
  float lineStrength = 0;
  float boldStrength = 0;
  float markStrength = 0;
  Color line{};
  Color axis{};
  Color border{};
  Color beyond{};
  Color mark{};
};

}  // namespace vklife
