#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// Draws the documents' tabs in the rest of the menu bar.
void drawTabStrip(AppState& app, const Actions& actions);

}  // namespace vklife
