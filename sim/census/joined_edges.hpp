#pragma once

#include "sim/census/shape.hpp"
#include "sim/space/topology.hpp"

// These let objects be found on the plane although they lie across a grid's joined edges.
namespace vklife {

// Returns the cells, and those that the grid shows beyond its edges.
Shape withMargin(const Pattern& pattern, const Topology& topology);

// Of the copies of a box that a joined grid shows, this is true for exactly one.
bool isOriginal(const Rect& box, const Topology& topology);

}  // namespace vklife
