#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/space/big_geometry.hpp"
#include "sim/tree/node_table.hpp"

namespace vklife {

// A pattern of any size, as a quadtree in which equal nodes are stored once. It never changes, so threads can
// share it. Its nodes are numbered level by level, in an order that depends only on the cells.
class Quadtree {
 public:
  // The fraction of a node's cells that are not dead, which is 0 only if there are none. The last row is
  // counted separately because the tree is offset by one row (see kTreeCenter), which puts that row in the
  // next texel down.
  struct Density {
    float lastRow = 0;
    float otherRows = 0;
  };

  // Copies the nodes of one tree.
  Quadtree(NodeTable& table, Tree tree, const RangeRunner& runRanges = {});

  int planes() const { return planes_; }
  int level() const { return kLeafLevel + static_cast<int>(layers_.size()); }
  NodeId root() const { return layers_.back().size() > 1 ? 1 : 0; }

  // Returns all the nodes of a level. Number 0 is always the empty node.
  std::span<const Quad> branches(int level) const {
    return layers_[static_cast<std::size_t>(level - kTileShift)];
  }
  std::size_t leafCount() const { return leafCount_; }
  std::span<const LeafRow> rows(NodeId leaf) const { return {&rows_[leaf * wordsPerLeaf()], wordsPerLeaf()}; }
  // Returns a bit for each cell of that row which is not dead.
  LeafRow occupied(NodeId leaf, std::size_t y) const;
  State stateAt(NodeId leaf, std::size_t x, std::size_t y) const;
  const Density& density(int level, NodeId node) const {
    return densities_[static_cast<std::size_t>(level - kLeafLevel)][node];
  }

  const Count& population() const { return population_; }
  const std::optional<BigRect>& bounds() const { return bounds_; }
  std::uint64_t bytes() const;

 private:
  std::size_t wordsPerLeaf() const { return static_cast<std::size_t>(planes_) * kLeafSide; }
  // Returns the population of each leaf.
  std::vector<std::uint64_t> copyLeaves(const NodeTable& table, std::span<const NodeId> ids,
                                        const RangeRunner& runRanges);
  void countCells(std::vector<std::uint64_t> counts);
  // Returns the first or last occupied column or row.
  Count edge(bool vertical, bool last) const;

  int planes_;
  std::size_t leafCount_ = 0;
  // A vector would be zeroed first, and so one thread would take all the page faults.
  std::unique_ptr<LeafRow[]> rows_;  // NOLINT(modernize-avoid-c-arrays)
  std::vector<std::vector<Quad>> layers_;
  std::vector<std::vector<Density>> densities_;
  Count population_;
  std::optional<BigRect> bounds_;
};

}  // namespace vklife
