#pragma once

#include "app/ui/actions.hpp"

// The strip over the grid with what the present tool, selection or paste can do.
namespace vklife {

void drawToolOptions(AppState& app, const Actions& actions);

}  // namespace vklife
