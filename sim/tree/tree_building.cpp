#include "sim/tree/tree_building.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace vklife {
namespace {

constexpr Point kTileBelow{0, kTileSize};

const Tile* findTile(const Pattern& pattern, Point corner) {
  const auto found = pattern.tiles().find(corner);
  return found != pattern.tiles().end() ? &found->second : nullptr;
}

bool hasCellsBelowFirstRow(const Tile& tile) {
  for (std::size_t y = 1; std::cmp_less(y, kTileSize); ++y) {
    if (tile.occupied(y) != 0) return true;
  }
  return false;
}

// A square is a node of 64x64 cells. Since the tree is offset by one row, it has all but the first row of one
// tile, and the first row of the tile below.
std::vector<Point> cornersOfOccupiedSquares(const Pattern& pattern) {
  std::vector<Point> corners;
  corners.reserve(pattern.tiles().size());
  for (const auto& [corner, tile] : pattern.tiles()) {
    if (hasCellsBelowFirstRow(tile)) corners.push_back(corner + kTreeCenter);
    if (tile.occupied(0) == 0) continue;
    const Tile* const above = findTile(pattern, corner - kTileBelow);
    if (above == nullptr || !hasCellsBelowFirstRow(*above))
      corners.push_back(corner - kTileBelow + kTreeCenter);
  }
  return corners;
}

template <typename AddLeaf>
Quad leavesOfSquare(const Tile& square, int planes, const AddLeaf& addLeaf) {
  const auto planeCount = static_cast<std::size_t>(planes);
  Quad leaves{};
  LeafBuffer rows;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    std::fill_n(rows.begin(), planeCount * kLeafSide, 0);
    for (std::size_t p = 0; p < std::min(planeCount, square.planes.size()); ++p) {
      for (std::size_t y = 0; y < kLeafSide; ++y)
        rows[p * kLeafSide + y] =
            static_cast<LeafRow>(square.planes[p][i / 2 * kLeafSide + y] >> (i % 2 * kLeafSide));
    }
    leaves[i] = addLeaf(rows);
  }
  return leaves;
}

class SquareTreeBuilder {
 public:
  SquareTreeBuilder(const Pattern& pattern, const NodeSink& sink) : pattern_(pattern), sink_(sink) {}

  // `squares` are the corners of the occupied squares within the node.
  NodeId join(std::span<Point> squares, Point corner, int level) {
    if (squares.empty()) return 0;
    if (level == kTileShift)
      return sink_.branch(level, leavesOfSquare(squareAt(corner), sink_.planes, sink_.leaf));
    Quad quad{};
    for (std::size_t i = 0; i < quad.size(); ++i) {
      const Rect box = nodeBox(childCorner(corner, level, i), level - 1);
      const auto rest = std::ranges::partition(squares, [&](Point square) { return box.contains(square); });
      quad[i] = join({squares.begin(), rest.begin()}, box.corner(), level - 1);
      squares = {rest.begin(), rest.end()};
    }
    return sink_.branch(level, quad);
  }

 private:
  const Tile& squareAt(Point corner) {
    const Tile* const upper = findTile(pattern_, corner - kTreeCenter);
    const Tile* const lower = findTile(pattern_, corner - kTreeCenter + kTileBelow);
    square_.planes.assign(static_cast<std::size_t>(sink_.planes), {});
    for (std::size_t p = 0; p < square_.planes.size(); ++p) {
      if (upper != nullptr && p < upper->planes.size())
        std::ranges::copy(std::span(upper->planes[p]).subspan(1), square_.planes[p].begin());
      if (lower != nullptr && p < lower->planes.size()) square_.planes[p].back() = lower->planes[p].front();
    }
    return square_;
  }

  const Pattern& pattern_;
  const NodeSink& sink_;
  Tile square_;
};

void limitStates(std::span<LeafRow> rows, unsigned highest) {
  for (std::size_t y = 0; y < kLeafSide; ++y) {
    // This compares a row's states with `highest` at once, from the lowest bit up.
    LeafRow above = 0;
    for (std::size_t word = y; word < rows.size(); word += kLeafSide)
      above = (highest >> word / kLeafSide & 1) != 0 ? above & rows[word] : above | rows[word];
    for (std::size_t word = y; word < rows.size(); word += kLeafSide) rows[word] &= ~above;
  }
}

// Adds `count` records to an InternTable, and returns their numbers. writeKey(i, key) is given a key of
// zeros.
template <typename Layout, typename WriteKey>
std::vector<NodeId> addRecords(InternTable<Layout>& records, Layout layout, std::size_t count,
                               const WriteKey& writeKey, const RangeRunner& runRanges) {
  constexpr std::uint32_t kBatch = 32;
  // A range may leave most of a RecordChunk unused, which is too wasteful for a few records.
  constexpr std::size_t kMinParallelRecords = 4096;
  std::vector<NodeId> numbers(count);
  if (!runRanges || count < kMinParallelRecords) {
    records.reserve(records.size() + count);
    for (std::size_t i = 0; i < count; ++i) {
      LeafBuffer key;
      std::fill_n(key.begin(), layout.keyWords(), 0);
      writeKey(i, key.data());
      numbers[i] = records.add(key.data());
    }
    return numbers;
  }
  // The work is split by blocks of a fixed size, so that the number of unused records has a bound.
  constexpr std::uint32_t kBlock = 32 * kBatch;
  records.reserve(records.size() + count + (count / kBlock + 1) * RecordChunk::kSize, runRanges);
  records.setQuota(std::numeric_limits<NodeId>::max());
  runRanges(static_cast<std::uint32_t>(count), [&](std::size_t first, std::size_t end) {
    const auto blockFrom = [&](std::size_t i) { return std::min((i + kBlock - 1) / kBlock * kBlock, count); };
    RecordChunk chunk;
    std::vector<NodeId> keys;
    for (std::size_t start = blockFrom(first); start < blockFrom(end); start += kBatch) {
      const std::span batch = std::span(numbers).subspan(start, std::min<std::size_t>(kBatch, count - start));
      keys.assign(batch.size() * layout.keyWords(), 0);
      for (std::size_t i = 0; i < batch.size(); ++i) writeKey(start + i, &keys[i * layout.keyWords()]);
      records.template internAll<kBatch>(keys.data(), batch, chunk);
    }
  });
  return numbers;
}

}  // namespace

Tree buildTree(const Pattern& pattern, const NodeSink& sink) {
  std::vector<Point> squares = cornersOfOccupiedSquares(pattern);
  int level = kMinRootLevel;
  for (const Point square : squares) {
    while (level < kMaxInt64Level && !nodeBox(rootCorner(level), level).contains(square)) ++level;
  }
  return {SquareTreeBuilder(pattern, sink).join(squares, rootCorner(level), level), level};
}

Tree addPattern(NodeTable& table, const Pattern& pattern) {
  return buildTree(pattern, {table.planes(), std::bind_front(&NodeTable::leaf, &table),
                             [&](int /*level*/, const Quad& children) { return table.branch(children); }});
}

Tree addQuadtree(NodeTable& table, const Quadtree& tree, int states, const RangeRunner& runRanges) {
  const auto writeLeaf = [&](std::size_t leaf, LeafRow* key) {
    const std::span<const LeafRow> rows = tree.rows(static_cast<NodeId>(leaf));
    LeafBuffer limited;
    std::ranges::copy(rows, limited.begin());
    if (states < 1 << tree.planes())
      limitStates(std::span(limited).first(rows.size()), static_cast<unsigned>(states - 1));
    std::copy_n(limited.begin(), std::min(rows.size(), static_cast<std::size_t>(table.planes()) * kLeafSide),
                key);
  };
  std::vector<NodeId> ids = addRecords(table.leaves(), {static_cast<std::size_t>(table.planes())},
                                       tree.leafCount(), writeLeaf, runRanges);
  for (NodeId& id : ids) id = id == 0 ? 0 : id | NodeTable::kLeafBit;
  for (int level = kTileShift; level <= tree.level(); ++level) {
    const std::span<const Quad> layer = tree.branches(level);
    const auto writeBranch = [&](std::size_t node, NodeId* key) {
      std::ranges::transform(layer[node], key, [&](NodeId child) { return ids[child]; });
    };
    ids = addRecords(table.branches(), {}, layer.size(), writeBranch, runRanges);
  }
  return {ids[tree.root()], tree.level()};
}

}  // namespace vklife
