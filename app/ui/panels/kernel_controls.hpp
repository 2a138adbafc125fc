#pragma once

#include "app/editor/workspace.hpp"

namespace vklife {

void drawVariantAndWorkgroup(Workspace& workspace);
void drawKernelTime(const Workspace& workspace);

// Draws a start button, or a running job's progress and a way to cancel it. Returns whether to start.
bool drawJobButton(KernelLab& lab, const LabJob::Progress& progress, const char* caption,
                   std::string_view help);

}  // namespace vklife
