#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

void drawHelp(const Actions& actions);
// The hint is for the user's first start.
void drawHint();

}  // namespace vklife
