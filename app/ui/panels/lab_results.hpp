#pragma once

#include <span>

#include "app/editor/kernel_lab.hpp"

namespace vklife {

// Draws a heat map, in which clicking a square applies its settings.
void drawSweep(std::span<const Measurement> results, const CellTuning& running, KernelLab& lab);
void drawBranchCost(std::span<const Measurement> results);
void drawComparison(std::span<const Measurement> results);

}  // namespace vklife
