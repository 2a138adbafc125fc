#pragma once

#include <cstddef>
#include <vector>

#include <glm/vec2.hpp>

#include "render/palette.hpp"

namespace vklife {

// Pictures on a plain background. Positions are in the target's pixels.
struct ThumbnailSheet {
  struct Place {
    std::size_t picture = 0;
    glm::ivec2 low;
    glm::ivec2 end;
  };

  Color background;
  // The background fills this rectangle, and the pictures are cut off at its edges.
  glm::ivec2 low;
  glm::ivec2 end;
  std::vector<Place> places;
};

}  // namespace vklife
