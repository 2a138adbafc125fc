#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/ui/widgets/theme.hpp"

// Charts that fill the panel's width. They know nothing of what they show.
namespace vklife::chart {

struct Series {
  std::string name;
  ImU32 tint = color::kAccent;
  // Across, and in seconds.
  std::vector<ImVec2> points;
};

// Lines from the origin up to the largest values.
void lines(std::span<const Series> series, const char* across);

// A bar for each point, with the series on top of each other, in `slots` places that fill from the right.
void stacks(std::span<const Series> series, std::size_t slots);

// A captioned bar and its whisker, as shares of the width.
void bar(const std::string& caption, const std::string& value, float share, ImVec2 whisker, ImU32 tint);

// From cold at 0 to hot at 1.
ImU32 heat(float share);

}  // namespace vklife::chart
