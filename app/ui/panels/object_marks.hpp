#pragma once

#include "app/ui/app_state.hpp"

namespace vklife {

// Rings the objects that are chosen in the census, and labels the one under the pointer. `corner` is the
// grid's, in pixels.
void drawObjectMarks(AppState& app, glm::dvec2 corner);

}  // namespace vklife
