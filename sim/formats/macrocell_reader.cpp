#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <unordered_map>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/formats/limits.hpp"
#include "sim/formats/macrocell.hpp"
#include "sim/formats/pattern_builder.hpp"

namespace vklife {
namespace {

// The root is centred, so this level just covers the range of coordinates.
constexpr int kHighestLevel = 62;
constexpr std::size_t kLeafSize = 1U << kMacrocellLeafLevel;

struct Node {
  // These are the children nw, ne, sw and se, or at level 1 their states. A leaf has two byte rows in each.
  std::array<std::uint32_t, 4> parts{};
  // This counts each plane of each tile, and saturates just past the limit. It is 0 if nothing lives.
  std::uint32_t tiles = 0;
  std::uint8_t level = 0;
  bool leaf = false;
  bool used = false;
};

Point childCorner(Point corner, int level, std::size_t child) {
  const std::int64_t half = std::int64_t{1} << (level - 1);
  return corner + Point{child % 2 == 0 ? 0 : half, child < 2 ? 0 : half};
}

Node parseLeaf(std::string_view line) {
  Node leaf{.level = kMacrocellLeafLevel, .leaf = true};
  std::size_t x = 0;
  std::size_t y = 0;
  for (const char c : line) {
    if (c == '$') {
      x = 0;
      ++y;
    } else if (c == '.') {
      ++x;
    } else if (c == '*' && x < kLeafSize && y < kLeafSize) {
      leaf.parts[y / 2] |= 1U << (y % 2 * kLeafSize + x++);
      leaf.tiles = 1;
    } else {
      throw InputError(fmt::format("expected a leaf of 8x8 cells in . * and $, not {}", inQuotes(line)));
    }
  }
  return leaf;
}

class MacrocellReader {
 public:
  MacrocellReader(TextInput& input, DocumentBuilder& builder) : input_(input), builder_(builder) {}

  Pattern read() {
    while (input_.skipToContent()) readLine(trimmed(input_.readLine()));
    const Node& root = nodes_.back();
    input_.requireBudgetFor(root.tiles);
    requireFewTiles(root.tiles);
    if (std::any_of(nodes_.begin() + 1, nodes_.end(),
                    [&](const Node& node) { return !node.used && &node != &root; })) {
      builder_.addNotice("Some nodes are not part of the last one, so the file may be cut short.");
    }
    if (root.tiles == 0) return {};
    const std::int64_t half = std::int64_t{1} << (root.level - 1);
    const Point corner = kMacrocellCenter - Point{half, half};
    if (root.level == kHighestLevel) requireInRange(liveBoxOf(root, corner));
    pattern_.reserveTiles(root.tiles);
    expand(root, corner);
    return std::move(pattern_);
  }

 private:
  void readLine(std::string_view line) {
    if (line.empty()) return;
    if (line.front() == '#') {
      readHashLine(line);
    } else if (std::string_view rest = line; nodes_.size() > 1 || !takePrefix(rest, "[M2]")) {
      const std::uint64_t limit = nodesPaidBy(input_.bytesRead());
      if (nodes_.size() > limit)
        throw InputError(fmt::format("the file is past the limit of {} nodes", limit));
      nodes_.push_back(consistsOf(line.substr(0, 1), ".*$") ? parseLeaf(line) : parseBranch(line));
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
    } else {
      builder_.addHashLine(line);
    }
  }

  Node parseBranch(std::string_view line) {
    std::string_view rest = line;
    std::array<std::int64_t, 5> numbers{};
    for (std::int64_t& number : numbers) number = takeInteger(rest, kMostNodes, "the number").value_or(-1);
    if (std::ranges::min(numbers) < 0 || numbers[0] == 0 || !rest.empty()) {
      throw InputError(fmt::format("expected a node, \"level nw ne sw se\", in place of {}", inQuotes(line)));
    }
    if (numbers[0] > kHighestLevel) {
      throw InputError(
          fmt::format("a node of level {} reaches past the limit of 2^60 cells from the origin", numbers[0]));
    }
    Node node{.level = static_cast<std::uint8_t>(numbers[0])};
    for (std::size_t i = 0; i < node.parts.size(); ++i) {
      const auto number = static_cast<std::uint32_t>(numbers[i + 1]);
      node.parts[i] = node.level == 1 ? builder_.stateOf(static_cast<int>(number)) : number;
      const std::uint32_t tiles = node.level == 1 ? static_cast<std::uint32_t>(std::bit_width(node.parts[i]))
                                                  : adopt(number, node.level).tiles;
      node.tiles = node.level <= kTileShift ? std::max(node.tiles, tiles)
                                            : std::min<std::uint32_t>(node.tiles + tiles, kMostTiles + 1);
    }
    return node;
  }

  const Node& adopt(std::uint32_t number, int parentLevel) {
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

  // The box comes from the tree, so that a pattern that is out of range is never expanded.
  Rect liveBoxOf(const Node& node, Point corner) {
    if (node.tiles == 0) return {};
    const auto [entry, added] = liveBoxes_.try_emplace(&node);
    Rect& box = entry->second;
    if (added && node.level <= kTileShift) {
      Pattern cells;
      cells.setTile({}, tileOf(node));
      box = cells.bounds().value_or(Rect{});
    } else if (added) {
      for (std::size_t i = 0; i < node.parts.size(); ++i)
        box = hull(box, liveBoxOf(nodes_[node.parts[i]], childCorner({}, node.level, i)));
    }
    return {corner.x + box.x, corner.y + box.y, box.width, box.height};
  }

  void expand(const Node& node, Point corner) {
    if (node.tiles == 0) return;
    if (node.level <= kTileShift) {
      pattern_.overlay(corner, tileOf(node));
      return;
    }
    for (std::size_t i = 0; i < node.parts.size(); ++i)
      expand(nodes_[node.parts[i]], childCorner(corner, node.level, i));
  }

  // Large macrocells repeat a few tiles very often.
  const Tile& tileOf(const Node& node) {
    constexpr std::size_t kMostCached = 1U << 16;
    if (cache_.size() == kMostCached) cache_.clear();
    const auto [entry, added] = cache_.try_emplace(&node);
    if (added) {
      entry->second.planes.resize(node.tiles);
      paint(node, {}, entry->second);
    }
    return entry->second;
  }

  void paint(const Node& node, Point corner, Tile& tile) const {
    if (node.tiles == 0) return;
    for (std::size_t i = 0; i < node.parts.size(); ++i) {
      const std::uint64_t part = node.parts[i];
      const Point child = childCorner(corner, node.level, i);
      if (node.leaf) {
        const std::size_t y = static_cast<std::size_t>(corner.y) + 2 * i;
        tile.planes[0][y] |= (part & 0xFF) << corner.x;
        tile.planes[0][y + 1] |= part >> kLeafSize << corner.x;
      } else if (node.level == 1) {
        for (std::size_t p = 0; p < tile.planes.size(); ++p) {
          tile.planes[p][static_cast<std::size_t>(child.y)] |= (part >> p & 1) << child.x;
        }
      } else {
        paint(nodes_[part], child, tile);
      }
    }
  }

  TextInput& input_;
  DocumentBuilder& builder_;
  // Node 0 is empty space of any level.
  std::deque<Node> nodes_{Node{}};
  std::unordered_map<const Node*, Tile> cache_;
  std::unordered_map<const Node*, Rect> liveBoxes_;
  Pattern pattern_;
};

}  // namespace

Pattern readMacrocell(TextInput& input, DocumentBuilder& builder) {
  return MacrocellReader(input, builder).read();
}

}  // namespace vklife
