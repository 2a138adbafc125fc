#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

void drawHelp(const Actions& actions);

}  // namespace vklife
