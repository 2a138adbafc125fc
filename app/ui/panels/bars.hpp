#pragma once

#include "app/ui/actions.hpp"

// The contents of the bars along the window's top and bottom.
namespace vklife {

// An icon for an action, with its tooltip. The row goes on after it.
void actionButton(const Actions& actions, const char* glyph, ActionId id, bool lit = false);

void drawMenus(AppState& app, const Actions& actions);
void drawToolbar(AppState& app, const Actions& actions);
void drawStatusBar(AppState& app);

}  // namespace vklife
