#pragma once

#include <functional>

#include "sim/tree/quadtree.hpp"

// These add cells to a node table, and return their root. The cells must not need more planes than the table
// has.
namespace vklife {

Tree addPattern(NodeTable& table, const Pattern& pattern);
// Leaves out the cells whose state is `states` or higher.
Tree addQuadtree(NodeTable& table, const Quadtree& tree, int states, const RangeRunner& runRanges = {});

// Callbacks that assign an id to each node of a tree, children first. They must return 0 for empty space.
struct NodeSink {
  int planes;
  std::function<NodeId(const LeafBuffer& rows)> leaf;
  std::function<NodeId(int level, const Quad& children)> branch;
};

// Works like addPattern(), but sends the nodes to `sink` instead of a table. Their order depends only on the
// cells.
Tree buildTree(const Pattern& pattern, const NodeSink& sink);

}  // namespace vklife
