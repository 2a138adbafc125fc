#pragma once

#include "app/ui/actions.hpp"

// The contents of the bars along the window's top and bottom.
namespace vklife {

void drawMenus(const Actions& actions);
void drawToolbar(AppState& app, const Actions& actions);
void drawStatusBar(AppState& app);

}  // namespace vklife
