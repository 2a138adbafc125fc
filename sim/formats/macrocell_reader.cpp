#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <span>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/formats/carried_rule.hpp"
#include "sim/formats/limits.hpp"
#include "sim/formats/macrocell.hpp"
#include "sim/formats/pattern_builder.hpp"
#include "sim/os/pages.hpp"
#include "sim/tree/quadtree.hpp"

namespace vklife {
namespace {

constexpr std::size_t kLeafSize = 1U << kMacrocellLeafLevel;

struct Node {
  // The numbers of the children nw, ne, sw and se, or at level 1 their states. A leaf stores its eight rows
  // here instead, two bytes per entry.
  std::array<std::uint32_t, 4> parts{};
  // The id in the NodeTable. A node of kLeafLevel gets it when it is first used, and smaller ones have none.
  NodeId id = 0;
  std::uint16_t level = 0;
  // The number of bits that the node's highest state needs, which is 0 if it is empty.
  std::uint8_t planes = 0;
  bool leaf : 1 = false;
  bool used : 1 = false;
};

// Unlike a vector, this grows without copying, and it is quicker to index than a deque.
class NodeList {
 public:
  // Node 0 is empty space of any level. It is painted as a leaf, which saves a branch that cannot be
  // predicted.
  NodeList() { add({.leaf = true}); }

  std::size_t size() const { return size_; }
  std::span<Node> all() const { return {static_cast<Node*>(pages_.data()), size_}; }
  Node& operator[](std::size_t number) const { return all()[number]; }
  void add(const Node& node) {
    if (size_ == capacity_) {
      capacity_ += std::max<std::size_t>(capacity_ / 2, 1 << 16);
      pages_.resize(capacity_ * sizeof(Node), size_ * sizeof(Node));
    }
    std::construct_at(static_cast<Node*>(pages_.data()) + size_++, node);
  }

 private:
  PageBuffer pages_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

// Takes up to eight cells from the start of a leaf's text, as far as the end of the row. The cells cannot be
// predicted, so they are read as one word: of the three characters only $ lacks bit 3, and only * lacks
// bit 2.
std::uint64_t takeLeafCells(std::string_view& text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  std::uint64_t word = kLowBits * '$';
  if (text.size() >= sizeof(word)) {
    std::memcpy(&word, text.data(), sizeof(word));
  } else {
    std::memcpy(&word, text.data(), text.size());
  }
  const std::uint64_t rowEnds = ~word >> 3 & kLowBits;
  text.remove_prefix(static_cast<std::size_t>(std::countr_zero(rowEnds)) / 8);
  const std::uint64_t alive = ~word >> 2 & kLowBits & (rowEnds - 1) & ~rowEnds;
  // The product gathers the lowest bit of each byte.
  return alive * 0x0102040810204080 >> 56;
}

Node parseLeaf(std::string_view line) {
  // This loop has no early exit, so that the compiler can check many bytes at once.
  unsigned char unknown = 0;
  for (const char c : line)
    unknown |= static_cast<unsigned char>((c | 4) != '.') & static_cast<unsigned char>(c != '$');
  bool isValid = unknown == 0;
  std::uint64_t cells = 0;
  std::size_t y = 0;
  bool startsRow = true;
  for (std::string_view rest = line; isValid && !rest.empty();) {
    const std::uint64_t row = takeLeafCells(rest);
    if (startsRow && y < kLeafSize) {
      cells |= row << y * kLeafSize;
    } else {
      isValid = row == 0;
    }
    startsRow = rest.starts_with('$');
    if (startsRow) {
      rest.remove_prefix(1);
      ++y;
    }
  }
  if (!isValid)
    throw InputError(fmt::format("expected a leaf of 8x8 cells in . * and $, not {}", inQuotes(line)));
  Node leaf{.level = kMacrocellLeafLevel, .leaf = true};
  for (std::size_t i = 0; i < leaf.parts.size(); ++i)
    leaf.parts[i] = static_cast<std::uint16_t>(cells >> 16 * i);
  leaf.planes = cells != 0 ? 1 : 0;
  return leaf;
}

// Nearly every number is a space and a few digits, and those are read without the cost of takeInteger().
// Returns -1 if there is no number.
std::int64_t takeNodeNumber(std::string_view& text) {
  constexpr std::size_t kDigitsWithinLimit = 8;
  static_assert(kMaxNodes >= 99'999'999);
  const std::size_t first = text.starts_with(' ') ? 1 : 0;
  std::size_t end = first;
  std::uint32_t number = 0;
  for (; end < text.size() && isDigit(text[end]); ++end)
    number = 10 * number + static_cast<std::uint32_t>(text[end] - '0');
  if (end == first || end - first > kDigitsWithinLimit)
    return takeInteger(text, kMaxNodes, "the number").value_or(-1);
  text.remove_prefix(end);
  return number;
}

class MacrocellReader {
 public:
  MacrocellReader(TextInput& input, DocumentBuilder& builder) : input_(input), builder_(builder) {}

  Cells read() {
    while (input_.skipToContent()) readLine(trimmed(input_.readLine()));
    const Node& root = nodes_.all().back();
    if (std::ranges::any_of(nodes_.all().subspan(1),
                            [&](const Node& node) { return !node.used && &node != &root; })) {
      builder_.addNotice("Some nodes are not part of the last one, so the file may be cut short.");
    }
    if (root.planes == 0) return {};
    if (root.level >= kMinRootLevel)
      return Cells(std::make_shared<const Quadtree>(table(), Tree{root.id, root.level}));
    Pattern pattern;
    pattern.overlay(rootCorner(root.level), tileOf(root));
    return pattern;
  }

 private:
  void readLine(std::string_view line) {
    if (line.empty()) return;
    if (line.front() == '#') {
      readHashLine(line);
    } else if (std::string_view rest = line; nodes_.size() > 1 || !takePrefix(rest, "[M2]")) {
      const std::uint64_t limit = nodeLimitFor(input_.bytesRead());
      if (nodes_.size() > limit)
        throw InputError(fmt::format("the file is past the limit of {} nodes", limit));
      const bool isLeaf = line.front() == '.' || line.front() == '*' || line.front() == '$';
      nodes_.add(isLeaf ? parseLeaf(line) : parseBranch(line));
    }
  }

  void readHashLine(std::string_view line) {
    std::string_view rest = line;
    const std::string tag = lowercase(takeWord(rest));
    if (tag == "#r" || tag == "#rule") {
      if (nodes_.size() > 1) throw InputError("the rule must come before the cells");
      builder_.setRule(rest);
    } else if (tag == "#g") {
      builder_.setGeneration(rest);
    } else if (tag == "#frames") {
      throw InputError("Golly's timelines are not supported; delete the timeline there and save again");
    } else if (tag != trimmed(kEmbeddedRulePrefix)) {
      builder_.addHashLine(line);
    }
  }

  Node parseBranch(std::string_view line) {
    std::string_view rest = line;
    std::array<std::int64_t, 5> numbers{};
    for (std::int64_t& number : numbers) number = takeNodeNumber(rest);
    if (std::ranges::min(numbers) < 0 || numbers[0] == 0 || !rest.empty()) {
      throw InputError(fmt::format("expected a node, \"level nw ne sw se\", in place of {}", inQuotes(line)));
    }
    if (numbers[0] > kHighestLevel) {
      throw InputError(
          fmt::format("a node of level {} is past the limit of {} levels", numbers[0], kHighestLevel));
    }
    Node node{.level = static_cast<std::uint16_t>(numbers[0])};
    for (std::size_t i = 0; i < node.parts.size(); ++i) {
      const auto number = static_cast<std::uint32_t>(numbers[i + 1]);
      node.parts[i] = node.level == 1 ? builder_.stateOf(static_cast<int>(number)) : number;
      const auto planes = node.level == 1 ? static_cast<std::uint8_t>(std::bit_width(node.parts[i]))
                                          : useAsChild(number, node.level).planes;
      node.planes = std::max(node.planes, planes);
    }
    if (node.level == kTileShift) {
      tiles_ += node.planes;
      input_.requireBudgetFor(tiles_);
      requireTilesWithinLimit(tiles_);
      for (const std::uint32_t part : node.parts) addToTable(nodes_[part]);
    }
    if (node.level >= kTileShift) {
      const auto& [nw, ne, sw, se] = node.parts;
      node.id = table().branch({nodes_[nw].id, nodes_[ne].id, nodes_[sw].id, nodes_[se].id});
    }
    return node;
  }

  // Takes a node of kLeafLevel. Waiting until a tile uses it keeps the table within the limit on tiles.
  void addToTable(Node& node) {
    if (node.id != 0 || node.planes == 0) return;
    const Tile& tile = tileOf(node);
    LeafBuffer rows;
    for (std::size_t p = 0; p < static_cast<std::size_t>(table().planes()); ++p) {
      for (std::size_t y = 0; y < kLeafSide; ++y)
        rows[p * kLeafSide + y] = p < node.planes ? static_cast<LeafRow>(tile.planes[p][y]) : 0;
    }
    node.id = table().leaf(rows);
  }

  // The table is created on first use, since its number of planes depends on the rule.
  NodeTable& table() { return table_ ? *table_ : table_.emplace(builder_.rule().planes()); }

  const Node& useAsChild(std::uint32_t number, int parentLevel) {
    if (number >= nodes_.size())
      throw InputError(fmt::format("node {} is used before it is defined", number));
    Node& child = nodes_[number];
    if (number != 0 && child.level != parentLevel - 1) {
      throw InputError(fmt::format("node {} has level {}, so it cannot be part of one of level {}", number,
                                   child.level, parentLevel));
    }
    child.used = true;
    return child;
  }

  const Tile& tileOf(const Node& node) {
    tile_.planes.assign(node.planes, {});
    paint(node, {}, tile_);
    return tile_;
  }

  // The tile must have a plane.
  static void paintLeaf(const Node& leaf, Point corner, Tile& tile) {
    std::uint64_t* const rows = &tile.planes[0][static_cast<std::size_t>(corner.y)];
    for (std::size_t i = 0; i < leaf.parts.size(); ++i) {
      const std::uint64_t twoRows = leaf.parts[i];
      rows[2 * i] |= (twoRows & 0xFF) << corner.x;
      rows[2 * i + 1] |= twoRows >> kLeafSize << corner.x;
    }
  }

  void paint(const Node& node, Point corner, Tile& tile) const {
    if (node.planes == 0) return;
    if (node.leaf) return paintLeaf(node, corner, tile);
    for (std::size_t i = 0; i < node.parts.size(); ++i) {
      const std::uint64_t part = node.parts[i];
      const Point child = childCorner(corner, node.level, i);
      if (node.level == 1) {
        for (std::size_t p = 0; p < tile.planes.size(); ++p) {
          tile.planes[p][static_cast<std::size_t>(child.y)] |= (part >> p & 1) << child.x;
        }
      } else if (node.level > kMacrocellLeafLevel && nodes_[part].leaf) {
        paintLeaf(nodes_[part], child, tile);
      } else {
        paint(nodes_[part], child, tile);
      }
    }
  }

  TextInput& input_;
  DocumentBuilder& builder_;
  NodeList nodes_;
  std::optional<NodeTable> table_;
  // This counts the planes of the distinct tiles.
  std::uint64_t tiles_ = 0;
  Tile tile_;
};

}  // namespace

Cells readMacrocell(TextInput& input, DocumentBuilder& builder) {
  return MacrocellReader(input, builder).read();
}

}  // namespace vklife
