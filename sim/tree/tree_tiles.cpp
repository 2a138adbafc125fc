#include "sim/tree/tree_tiles.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <vector>

namespace vklife {
namespace {

// Counts the occupied squares under each node. The result is indexed by level - kTileShift, and then by node.
std::vector<std::vector<double>> squaresByNode(const Quadtree& tree) {
  std::vector<std::vector<double>> counts{std::vector<double>(tree.branches(kTileShift).size(), 1)};
  counts[0][0] = 0;
  for (int level = kTileShift + 1; level <= tree.level(); ++level) {
    std::vector<double> sums;
    sums.reserve(tree.branches(level).size());
    for (const auto& [nw, ne, sw, se] : tree.branches(level))
      sums.push_back(counts.back()[nw] + counts.back()[ne] + counts.back()[sw] + counts.back()[se]);
    counts.push_back(std::move(sums));
  }
  return counts;
}

// Visits the occupied nodes that touch the region, and their children for as long as `visit` returns true.
template <typename Visit>
void walk(const Quadtree& tree, const Rect& region, const Visit& visit) {
  const auto descend = [&](const auto& self, NodeId node, int level, Point corner) -> void {
    const Rect box = nodeBox(corner, level);
    if (node == 0 || intersection(box, region).empty() || !visit(node, level, box)) return;
    for (std::size_t i = 0; i < 4; ++i)
      self(self, tree.branches(level)[node][i], level - 1, childCorner(corner, level, i));
  };
  const auto [around, level] = nodesAroundCenter(tree);
  for (std::size_t i = 0; i < 4; ++i)
    descend(descend, around[i], level, childCorner(rootCorner(level + 1), level + 1, i));
}

// The tile must have the tree's number of planes.
void copySquare(const Quadtree& tree, NodeId square, Tile& tile) {
  const Quad& leaves = tree.branches(kTileShift)[square];
  for (std::size_t half = 0; half < 2; ++half) {
    const std::span<const LeafRow> west = tree.rows(leaves[2 * half]);
    const std::span<const LeafRow> east = tree.rows(leaves[2 * half + 1]);
    for (std::size_t plane = 0; plane < tile.planes.size(); ++plane) {
      for (std::size_t y = 0, word = plane * kLeafSide; y < kLeafSide; ++y, ++word)
        tile.planes[plane][half * kLeafSide + y] = west[word] | std::uint64_t{east[word]} << kLeafSide;
    }
  }
}

Tile emptySquareOf(const Quadtree& tree) {
  return {std::vector<Tile::Plane>(static_cast<std::size_t>(tree.planes()))};
}

// Sums the hashes of the occupied squares from `first` up to `end`, numbered in the order of a walk.
std::uint64_t hashOfSquares(const Quadtree& tree, const std::vector<std::vector<double>>& counts,
                            double first, double end) {
  Tile tile = emptySquareOf(tree);
  std::uint64_t hash = 0;
  double passed = 0;
  walk(tree, kEverywhere, [&](NodeId node, int level, const Rect& box) {
    const double squares = counts[static_cast<std::size_t>(level - kTileShift)][node];
    const bool isWanted = passed < end && passed + squares > first;
    if (isWanted && level > kTileShift) return true;
    passed += squares;
    if (isWanted) {
      copySquare(tree, node, tile);
      hash += hashOfTile(box.corner(), tile);
    }
    return false;
  });
  return hash;
}

bool fitsInInt64(const Quadtree& tree) {
  return BigRect(kEverywhere.grown(-1)).contains(tree.bounds().value_or(BigRect()));
}

}  // namespace

CentralNodes nodesAroundCenter(const Quadtree& tree) {
  Quad around = tree.branches(tree.level())[tree.root()];
  int level = tree.level() - 1;
  for (; level > kMaxInt64Level - 1; --level) {
    for (std::size_t i = 0; i < 4; ++i) around[i] = tree.branches(level)[around[i]][3 - i];
  }
  return {around, level};
}

double countOccupiedSquares(const Quadtree& tree) { return squaresByNode(tree).back()[tree.root()]; }

std::optional<Pattern> expand(const Quadtree& tree, const Rect& region, std::size_t maxTiles) {
  if (region.contains(kEverywhere) && !fitsInInt64(tree)) return std::nullopt;
  // A square on the region's edge is counted even if its cells are outside, and the margin allows for that.
  const double maxSquares = 2 * static_cast<double>(maxTiles) + 1024;
  // Counting takes time for every node of the tree, which reading a few cells must not.
  constexpr std::int64_t kLongestUncountedSide = 16 * kTileSize;
  double squares = 0;
  if (std::max(region.width, region.height) > kLongestUncountedSide) {
    const std::vector<std::vector<double>> counts = squaresByNode(tree);
    walk(tree, region, [&](NodeId node, int level, const Rect& box) {
      if (level > kTileShift && !region.contains(box)) return squares <= maxSquares;
      squares += counts[static_cast<std::size_t>(level - kTileShift)][node];
      return false;
    });
  }
  if (squares > maxSquares) return std::nullopt;

  Pattern pattern;
  pattern.reserveTiles(static_cast<std::size_t>(squares));
  Tile tile = emptySquareOf(tree);
  walk(tree, region, [&](NodeId node, int level, const Rect& box) {
    if (level > kTileShift) return true;
    copySquare(tree, node, tile);
    pattern.overlay(box.corner(), tile);
    return false;
  });
  pattern.crop(region);
  return pattern.tiles().size() <= maxTiles ? std::optional(std::move(pattern)) : std::nullopt;
}

Summary summaryOf(const Quadtree& tree, std::size_t maxSquares, const RangeRunner& runRanges) {
  const std::vector<std::vector<double>> counts = squaresByNode(tree);
  const double squares = counts.back()[tree.root()];
  if (!fitsInInt64(tree) || squares > static_cast<double>(std::min<std::size_t>(maxSquares, 1U << 31)))
    return {tree.population(), tree.bounds(), std::nullopt};
  std::atomic<std::uint64_t> hash = 0;
  const auto addRange = [&](std::uint32_t first, std::uint32_t end) {
    hash += hashOfSquares(tree, counts, first, end);
  };
  const auto count = static_cast<std::uint32_t>(squares);
  runRanges ? runRanges(count, addRange) : addRange(0, count);
  return {tree.population(), tree.bounds(), hash.load()};
}

}  // namespace vklife
