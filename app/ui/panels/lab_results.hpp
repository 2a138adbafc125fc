#pragma once

#include <span>

#include "app/editor/kernel_lab.hpp"

// Each experiment's results, as a picture.
namespace vklife {

// A heat map. Clicking a square applies it.
void drawSweep(std::span<const Measurement> results, const CellTuning& running, KernelLab& lab);
void drawBranchCost(std::span<const Measurement> results);
void drawComparison(std::span<const Measurement> results);

}  // namespace vklife
