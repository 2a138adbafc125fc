#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// Every key, and what the mouse does.
void drawHelp(const Actions& actions);
// Three lines for a first start.
void drawHint();

}  // namespace vklife
