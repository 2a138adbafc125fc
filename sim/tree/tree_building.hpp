#pragma once

#include "sim/tree/quadtree.hpp"

// These add cells to a table, and return their root. Planes that the table lacks must be zeros.
namespace vklife {

// Returns a node of a tile's level.
NodeId addSquare(NodeTable& table, const Tile& square);
Tree addPattern(NodeTable& table, const Pattern& pattern);
// Leaves out the cells whose state is `states` or higher.
Tree addQuadtree(NodeTable& table, const Quadtree& tree, int states);

}  // namespace vklife
