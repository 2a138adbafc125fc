#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// Draws, on the present line, the controls that choose which state the pencil draws.
void drawStatePalette(AppState& app, const Actions& actions);

}  // namespace vklife
