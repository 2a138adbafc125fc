#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/formats/carried_rule.hpp"
#include "sim/formats/macrocell.hpp"
#include "sim/tree/quadtree.hpp"

namespace vklife {
namespace {

using NodeNumber = std::uint32_t;
using Quarters = std::array<NodeNumber, 4>;

struct QuartersHash {
  std::size_t operator()(const Quarters& parts) const {
    const auto pair = [&](std::size_t i) { return std::int64_t{parts[i]} << 31 ^ parts[i + 1]; };
    return PointHash()({pair(0), pair(2)});
  }
};

// Numbers the nodes, and writes each when it is first met. Empty space is node 0.
class NodeWriter {
 public:
  NodeWriter(TextOutput& output, const Quadtree& tree, bool twoStates)
      : output_(output), tree_(tree), twoStates_(twoStates) {}

  void writeAll() {
    std::vector<NodeNumber> numbers(tree_.leafCount());
    for (NodeId leaf = 1; leaf < numbers.size(); ++leaf) numbers[leaf] = square(leaf, kLeafLevel, 0, 0);
    for (int level = kTileShift; level <= tree_.level(); ++level) {
      std::vector<NodeNumber> parents{0};
      for (const auto& [nw, ne, sw, se] : tree_.branches(level).subspan(1))
        parents.push_back(put(level, {numbers[nw], numbers[ne], numbers[sw], numbers[se]}));
      numbers = std::move(parents);
    }
  }

 private:
  NodeNumber put(int level, const Quarters& parts) {
    output_.putLine(fmt::format("{} {} {} {} {}", level, parts[0], parts[1], parts[2], parts[3]));
    return ++count_;
  }

  // The tree's own nodes are distinct, but the squares within its leaves are not.
  NodeNumber branch(int level, const Quarters& parts) {
    if (parts == Quarters{}) return 0;
    if (level == kLeafLevel) return put(level, parts);
    // Children tell their parent's level, but states could be mistaken for them.
    NodeNumber& number = (level == 1 ? cells_ : branches_)[parts];
    if (number == 0) number = put(level, parts);
    return number;
  }

  // (x,y) is the square's top-left cell within the tree's leaf.
  NodeNumber square(NodeId within, int level, std::size_t x, std::size_t y) {
    if (level == 0) return tree_.stateAt(within, x, y);
    if (level == kMacrocellLeafLevel) {
      std::uint64_t rows = 0;
      for (std::size_t row = 0; row < 8; ++row)
        rows |= std::uint64_t{tree_.occupied(within, y + row) >> x & 0xFF} << (8 * row);
      if (rows == 0) return 0;
      if (twoStates_) return leaf(rows);
    }
    const std::size_t half = std::size_t{1} << (level - 1);
    return branch(level,
                  {square(within, level - 1, x, y), square(within, level - 1, x + half, y),
                   square(within, level - 1, x, y + half), square(within, level - 1, x + half, y + half)});
  }

  NodeNumber leaf(std::uint64_t rows) {
    const auto [entry, added] = leaves_.try_emplace(rows, count_ + 1);
    if (added) {
      ++count_;
      std::array<char, 72> line{};
      std::size_t length = 0;
      for (; rows != 0; rows >>= 8) {
        for (std::uint64_t row = rows & 0xFF; row != 0; row >>= 1) line[length++] = ".*"[row & 1];
        line[length++] = '$';
      }
      output_.putLine({line.data(), length});
    }
    return entry->second;
  }

  TextOutput& output_;
  const Quadtree& tree_;
  bool twoStates_;
  NodeNumber count_ = 0;
  std::unordered_map<std::uint64_t, NodeNumber> leaves_;
  std::unordered_map<Quarters, NodeNumber, QuartersHash> cells_;
  std::unordered_map<Quarters, NodeNumber, QuartersHash> branches_;
};

}  // namespace

Notices writeMacrocell(TextOutput& output, const Document& document) {
  output.putLine("[M2] (vklife)");
  output.putLine(fmt::format("#R {}{}", document.rule.name(), document.topology.suffix()));
  if (document.generation != 0) output.putLine(fmt::format("#G {}", document.generation));
  output.putMetadata(document.metadata, {"#N ", "#O ", "#C "});
  const Rule& rule = document.rule;
  writeCarriedRule(output, rule, kCarriedRulePrefix);

  // Golly reads a table's cells as states, even if there are only two.
  NodeWriter(output, *document.cells.asTree(), rule.states() == 2 && rule.family() != Family::Table)
      .writeAll();

  if (rule.family() == Family::Range)
    return {"Golly cannot open a macrocell of Larger than Life; it can open RLE."};
  if (!rule.alternates()) return {};
  return {"Golly cannot open a macrocell whose rule has B0 without S8; it can open RLE."};
}

}  // namespace vklife
