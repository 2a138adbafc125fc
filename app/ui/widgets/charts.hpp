#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/ui/widgets/theme.hpp"

// Charts that fill the panel's width. They know nothing of what they show.
namespace vklife::chart {

struct Series {
  std::string name;
  ImU32 tint = colors().accent;
  // A point's y is in seconds.
  std::vector<ImVec2> points;
};

// The axes run from the origin to past the largest values, and have these titles. A wide chart is also high.
void lines(std::span<const Series> series, const char* across, const char* up);

// Stacks the series in one bar per point, in `slots` places that fill from the right.
void stacks(std::span<const Series> series, std::size_t slots);

// A mark on an axis, at a share of its length.
struct Tick {
  float share;
  std::string label;
};

// `share` and the ends of the whisker are shares of the width.
void bar(const std::string& caption, const std::string& value, float share, ImVec2 whisker, ImU32 tint);
// This goes below the bars that it is for.
void axis(std::span<const Tick> ticks, const char* title);

// The colours run from cold at 0 to hot at 1.
ImU32 heat(float share);

}  // namespace vklife::chart
