#pragma once

#include "app/editor/kernel_lab.hpp"

// Controls that the Simulation and Kernel lab tabs share.
namespace vklife {

void drawVariantAndWorkgroup(Workspace& workspace);
// The running engine's time for a generation.
void drawKernelTime(const Workspace& workspace);

// A button that starts a measurement, or its progress and a way to cancel it. Returns whether it was pressed.
bool drawJobButton(KernelLab& lab, const LabJob::Progress& progress, const char* caption,
                   std::string_view help);

}  // namespace vklife
