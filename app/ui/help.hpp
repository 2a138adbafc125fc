#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// The contents of the window that lists every key.
void drawHelp(const Actions& actions);

}  // namespace vklife
