#pragma once

#include <span>
#include <string>

#include "app/editor/kernel_lab.hpp"

namespace vklife {

// Returns several lines, for a tooltip.
std::string detailsOf(const Measurement& result);
// Returns a few words, such as "1.20 times faster".
std::string shortVerdictOn(const Measurement& a, const Measurement& b);

void drawFindings(std::span<const Finding> findings);
// The heading has a button that makes the panel, and so its charts, large.
void drawChartHeading(const char* title, bool& large);

// Draws the speed and the memory traffic of these rungs.
void drawClimb(std::span<const Measurement> results);
// Draws a heat map, in which clicking a square applies its settings.
void drawSweep(std::span<const Measurement> results, const CellTuning& running, KernelLab& lab);
void drawBranchCost(std::span<const Measurement> results);
void drawComparison(std::span<const Measurement> results);

}  // namespace vklife
