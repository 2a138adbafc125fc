#include "sim/tree/tree_building.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace vklife {
namespace {

struct PlacedSquare {
  Point corner;
  NodeId node;
};

std::vector<PlacedSquare> addSquares(NodeTable& table, const Pattern& pattern) {
  const auto find = [&](Point corner) {
    const auto found = pattern.tiles().find(corner);
    return found != pattern.tiles().end() ? &found->second : nullptr;
  };
  std::vector<PlacedSquare> squares;
  Tile square;
  // A square has all but the first row of one tile, and the first row of the tile below.
  const auto add = [&](Point corner, const Tile* upper, const Tile* lower) {
    square.planes.assign(static_cast<std::size_t>(table.planes()), {});
    for (std::size_t p = 0; p < square.planes.size(); ++p) {
      if (upper != nullptr && p < upper->planes.size())
        std::ranges::copy(std::span(upper->planes[p]).subspan(1), square.planes[p].begin());
      if (lower != nullptr && p < lower->planes.size()) square.planes[p].back() = lower->planes[p].front();
    }
    if (const NodeId node = addSquare(table, square); node != 0)
      squares.push_back({corner + kTreeCenter, node});
  };
  constexpr Point kDown{0, kTileSize};
  for (const auto& [corner, tile] : pattern.tiles()) {
    add(corner, &tile, find(corner + kDown));
    if (tile.occupied(0) != 0 && find(corner - kDown) == nullptr) add(corner - kDown, nullptr, &tile);
  }
  return squares;
}

NodeId joinSquares(NodeTable& table, std::span<PlacedSquare> squares, Point corner, int level) {
  if (squares.empty() || level == kTileShift) return squares.empty() ? 0 : squares.front().node;
  Quad quad{};
  for (std::size_t i = 0; i < quad.size(); ++i) {
    const Rect box = nodeBox(childCorner(corner, level, i), level - 1);
    const auto rest =
        std::ranges::partition(squares, [&](const PlacedSquare& one) { return box.contains(one.corner); });
    quad[i] = joinSquares(table, {squares.begin(), rest.begin()}, box.corner(), level - 1);
    squares = {rest.begin(), rest.end()};
  }
  return table.branch(quad);
}

void limitStates(std::span<LeafRow> rows, unsigned highest) {
  for (std::size_t y = 0; y < kLeafSide; ++y) {
    // This compares a row's states with `highest` at once, from the lowest bit up.
    LeafRow above = 0;
    for (std::size_t word = y; word < rows.size(); word += kLeafSide)
      above = (highest >> word / kLeafSide & 1) != 0 ? above & rows[word] : above | rows[word];
    for (std::size_t word = y; word < rows.size(); word += kLeafSide) rows[word] &= ~above;
  }
}

}  // namespace

NodeId addSquare(NodeTable& table, const Tile& square) {
  const auto planes = static_cast<std::size_t>(table.planes());
  Quad leaves{};
  LeafBuffer rows;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    std::fill_n(rows.begin(), planes * kLeafSide, 0);
    for (std::size_t p = 0; p < std::min(planes, square.planes.size()); ++p) {
      for (std::size_t y = 0; y < kLeafSide; ++y)
        rows[p * kLeafSide + y] =
            static_cast<LeafRow>(square.planes[p][i / 2 * kLeafSide + y] >> (i % 2 * kLeafSide));
    }
    leaves[i] = table.leaf(rows);
  }
  return table.branch(leaves);
}

Tree addPattern(NodeTable& table, const Pattern& pattern) {
  std::vector<PlacedSquare> squares = addSquares(table, pattern);
  int level = kLeastRootLevel;
  for (const PlacedSquare& square : squares) {
    while (level < kNearLevel && !nodeBox(rootCorner(level), level).contains(square.corner)) ++level;
  }
  return {joinSquares(table, squares, rootCorner(level), level), level};
}

Tree addQuadtree(NodeTable& table, const Quadtree& tree, int states) {
  table.leaves().reserve(table.leaves().size() + tree.leafCount());
  std::vector<NodeId> ids(tree.leafCount());
  LeafBuffer rows{};
  for (NodeId leaf = 1; leaf < ids.size(); ++leaf) {
    std::ranges::copy(tree.rows(leaf), rows.begin());
    if (states < 1 << tree.planes())
      limitStates(std::span(rows).first(tree.rows(leaf).size()), static_cast<unsigned>(states - 1));
    ids[leaf] = table.leaf(rows);
  }
  for (int level = kTileShift; level <= tree.level(); ++level) {
    std::vector<NodeId> parents;
    parents.reserve(tree.branches(level).size());
    for (const auto& [nw, ne, sw, se] : tree.branches(level))
      parents.push_back(table.branch({ids[nw], ids[ne], ids[sw], ids[se]}));
    ids = std::move(parents);
  }
  return {ids[tree.root()], tree.level()};
}

}  // namespace vklife
