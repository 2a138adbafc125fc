#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// Draws an action's icon with its tooltip, and stays on the same row.
void actionButton(const Actions& actions, const char* glyph, ActionId id, bool lit = false);

void drawMenus(AppState& app, const Actions& actions);
void drawToolbar(AppState& app, const Actions& actions);
void drawStatusBar(AppState& app);

}  // namespace vklife
