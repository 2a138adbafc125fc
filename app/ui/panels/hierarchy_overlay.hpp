#pragma once

#include <vector>

#include "app/ui/widgets/theme.hpp"
#include "sim/session/frames.hpp"

namespace vklife {

struct Outline {
  Point from;
  Point to;
  ImU32 tint;
  // This is in ems.
  float thickness;
};

// Tells in a tooltip which thread, lane, subgroup and workgroup compute this cell of the grid. Returns their
// outlines, as lines between the corners of cells.
std::vector<Outline> explainHierarchyAt(const Frame& frame, Point cell);

}  // namespace vklife
