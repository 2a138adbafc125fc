#include "sim/tree/quadtree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <ranges>
#include <utility>

namespace vklife {
namespace {

// A loop over scattered memory prefetches this many items ahead.
constexpr std::size_t kPrefetchDistance = 8;

// Replaces the children by numbers from 1, in the order of their first use. Returns each number's old id.
std::vector<NodeId> renumberChildren(std::vector<Quad>& layer) {
  std::vector<NodeId> ids{0};
  const int bits = static_cast<int>(std::bit_width(5 * layer.size()));
  std::vector<NodeId> slots(std::size_t{1} << bits);
  ids.reserve(2 * layer.size());
  const auto placeOf = [bits](NodeId child) {
    return child * std::uint64_t{0x9E3779B97F4A7C15} >> (64 - bits);
  };
  for (std::size_t node = 0; node < layer.size(); ++node) {
    for (const NodeId later : layer[std::min(node + kPrefetchDistance, layer.size() - 1)])
      __builtin_prefetch(&slots[placeOf(later)]);
    for (NodeId& child : layer[node]) {
      if (child == 0) continue;
      std::size_t place = placeOf(child);
      while (slots[place] != 0 && ids[slots[place]] != child) place = (place + 1) & (slots.size() - 1);
      if (slots[place] == 0) {
        slots[place] = static_cast<NodeId>(ids.size());
        ids.push_back(child);
      }
      child = slots[place];
    }
  }
  return ids;
}

// The oldest x86-64 processors have no instruction for std::popcount, so it is a call. This is vectorised.
LeafRow countBits(LeafRow row) {
  row -= row >> 1 & 0x55555555;
  row = (row & 0x33333333) + (row >> 2 & 0x33333333);
  row = (row + (row >> 4)) & 0x0F0F0F0F;
  row += row >> 8;
  return (row + (row >> 16)) & 0xFF;
}

Quadtree::Density densityOf(const Quad& children, std::span<const Quadtree::Density> below) {
  const auto quarter = [](float sum) {
    return sum == 0 ? 0 : std::max(sum / 4, std::numeric_limits<float>::min());
  };
  const auto [nw, ne, sw, se] = children;
  float otherRows = below[nw].lastRow + below[ne].lastRow;
  for (const NodeId child : children) otherRows += below[child].otherRows;
  return {quarter(below[sw].lastRow + below[se].lastRow), quarter(otherRows)};
}

template <typename Number>
std::vector<Number> sumsOfChildren(const std::vector<Quad>& layer, const std::vector<Number>& below) {
  std::vector<Number> sums;
  sums.reserve(layer.size());
  for (const auto& [nw, ne, sw, se] : layer) sums.push_back(below[nw] + below[ne] + below[sw] + below[se]);
  return sums;
}

}  // namespace

Quadtree::Quadtree(NodeTable& table, Tree tree, const RangeRunner& runRanges) : planes_(table.planes()) {
  tree = table.trimmed(tree);
  layers_.resize(static_cast<std::size_t>(tree.level - kLeafLevel));
  std::vector<NodeId> ids{0};
  if (tree.root != 0) ids.push_back(tree.root);
  for (auto& layer : std::views::reverse(layers_)) {
    layer.reserve(ids.size());
    for (const NodeId id : ids) layer.push_back(table.children(id));
    ids = renumberChildren(layer);
  }
  countCells(copyLeaves(table, ids, runRanges));
  if (tree.root != 0)
    bounds_.emplace(BigPoint(edge(false, false), edge(true, false)),
                    BigPoint(edge(false, true) + 1, edge(true, true) + 1));
}

LeafRow Quadtree::occupied(NodeId leaf, std::size_t y) const {
  LeafRow cells = 0;
  for (; y < wordsPerLeaf(); y += kLeafSide) cells |= rows_[leaf * wordsPerLeaf() + y];
  return cells;
}

State Quadtree::stateAt(NodeId leaf, std::size_t x, std::size_t y) const {
  LeafRow state = 0;
  for (std::size_t word = y; word < wordsPerLeaf(); word += kLeafSide)
    state |= (rows(leaf)[word] >> x & 1) << word / kLeafSide;
  return static_cast<State>(state);
}

std::vector<std::uint64_t> Quadtree::copyLeaves(const NodeTable& table, std::span<const NodeId> ids,
                                                const RangeRunner& runRanges) {
  leafCount_ = ids.size();
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  rows_ = std::make_unique_for_overwrite<LeafRow[]>(leafCount_ * wordsPerLeaf());
  std::vector<std::uint64_t> counts(leafCount_);
  std::vector<Density>& densities = densities_.emplace_back(leafCount_);
  const auto copyRange = [&](NodeId first, NodeId end) {
    for (NodeId leaf = first; leaf < end; ++leaf) {
      const LeafRow* const later = table.rows(ids[std::min(leaf + kPrefetchDistance, leafCount_ - 1)]);
      __builtin_prefetch(later);
      __builtin_prefetch(later + kLeafSide / 2);
      const LeafRow* const source = table.rows(ids[leaf]);
      std::copy_n(source, wordsPerLeaf(), &rows_[leaf * wordsPerLeaf()]);
      std::array<LeafRow, kLeafSide> anyPlane{};
      for (std::size_t word = 0; word < wordsPerLeaf(); word += kLeafSide) {
        for (std::size_t y = 0; y < kLeafSide; ++y) anyPlane[y] |= source[word + y];
      }
      LeafRow cells = 0;
      for (const LeafRow row : anyPlane) cells += countBits(row);
      counts[leaf] = cells;
      const LeafRow last = countBits(anyPlane.back());
      constexpr float kArea = kLeafSide * kLeafSide;
      densities[leaf] = {static_cast<float>(last) / kArea, static_cast<float>(cells - last) / kArea};
    }
  };
  const auto count = static_cast<NodeId>(leafCount_);
  runRanges ? runRanges(count, copyRange) : copyRange(0, count);
  return counts;
}

void Quadtree::countCells(std::vector<std::uint64_t> counts) {
  // Up to this level a node's population fits in 64 bits, which are much quicker to add than a Count.
  constexpr int kMaxSmallLevel = 31;
  auto layer = layers_.begin();
  for (int level = kTileShift; level <= kMaxSmallLevel && layer != layers_.end(); ++level)
    counts = sumsOfChildren(*layer++, counts);
  std::vector<Count> largeCounts(counts.begin(), counts.end());
  while (layer != layers_.end()) largeCounts = sumsOfChildren(*layer++, largeCounts);
  population_ = largeCounts[root()];

  for (const std::vector<Quad>& nodes : layers_) {
    std::vector<Density> densities;
    densities.reserve(nodes.size());
    for (const Quad& children : nodes) densities.push_back(densityOf(children, densities_.back()));
    densities_.push_back(std::move(densities));
  }
}

// Descends level by level, keeping only the distinct nodes of the outermost occupied row or column.
Count Quadtree::edge(bool vertical, bool last) const {
  const std::size_t across = vertical ? 2 : 1;
  const std::size_t along = 3 - across;
  Count position = Count(vertical ? kTreeCenter.y : kTreeCenter.x) - (Count(1) << (level() - 1));
  std::vector<NodeId> line{root()};
  for (int parentLevel = level(); parentLevel > kLeafLevel; --parentLevel) {
    std::vector<NodeId> children;
    for (const bool far : {last, !last}) {
      for (const NodeId node : line) {
        const Quad& quad = branches(parentLevel)[node];
        children.insert(children.end(), {quad[far ? across : 0], quad[(far ? across : 0) + along]});
      }
      std::erase(children, 0);
      if (children.empty()) continue;
      if (far) position += Count(1) << (parentLevel - 1);
      break;
    }
    std::ranges::sort(children);
    line.assign(children.begin(), std::ranges::unique(children).begin());
  }
  LeafRow used = 0;
  for (const NodeId leaf : line) {
    for (std::size_t y = 0; y < kLeafSide; ++y)
      used |= vertical ? LeafRow{occupied(leaf, y) != 0} << y : occupied(leaf, y);
  }
  return position + (last ? static_cast<int>(std::bit_width(used)) - 1 : std::countr_zero(used));
}

std::uint64_t Quadtree::bytes() const {
  std::uint64_t total = leafCount_ * (wordsPerLeaf() * sizeof(LeafRow) + sizeof(Density));
  for (const std::vector<Quad>& layer : layers_) total += layer.size() * (sizeof(Quad) + sizeof(Density));
  return total;
}

}  // namespace vklife
