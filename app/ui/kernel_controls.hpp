#pragma once

#include "app/editor/workspace.hpp"

// The cell engine's controls, which both tabs of the panel show.
namespace vklife {

void drawVariantAndWorkgroup(Workspace& workspace);
// The running engine's time for a generation.
void drawKernelTime(const Workspace& workspace);

}  // namespace vklife
