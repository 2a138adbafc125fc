#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "sim/formats/macrocell.hpp"

namespace vklife {
namespace {

using NodeNumber = std::uint32_t;
using Quarters = std::array<NodeNumber, 4>;
// A level's nodes are sorted by row and column, so that equal patterns give equal files.
using Layer = std::map<std::pair<std::int64_t, std::int64_t>, NodeNumber>;

struct QuartersHash {
  std::size_t operator()(const Quarters& parts) const {
    const auto pair = [&](std::size_t i) { return std::int64_t{parts[i]} << 31 ^ parts[i + 1]; };
    return PointHash()({pair(0), pair(2)});
  }
};

// Numbers the nodes, and writes each when it is first met. Empty space is node 0.
class NodeWriter {
 public:
  NodeWriter(TextOutput& output, bool twoStates) : output_(output), twoStates_(twoStates) {}

  NodeNumber branch(int level, const Quarters& parts) {
    if (parts == Quarters{}) return 0;
    // Children tell their parent's level, but states could be mistaken for them.
    const auto [entry, added] = (level == 1 ? cells_ : branches_).try_emplace(parts, count_ + 1);
    if (added) {
      ++count_;
      output_.putLine(fmt::format("{} {} {} {} {}", level, parts[0], parts[1], parts[2], parts[3]));
    }
    return entry->second;
  }

  // (x,y) is the square's top-left cell within the tile.
  NodeNumber square(const Tile& tile, int level, std::size_t x, std::size_t y) {
    if (level == 0) return tile.get(x, y);
    if (level == kMacrocellLeafLevel) {
      std::uint64_t rows = 0;
      for (std::size_t row = 0; row < 8; ++row) rows |= (tile.occupied(y + row) >> x & 0xFF) << (8 * row);
      if (rows == 0) return 0;
      if (twoStates_) return leaf(rows);
    }
    const std::size_t half = std::size_t{1} << (level - 1);
    return branch(level, {square(tile, level - 1, x, y), square(tile, level - 1, x + half, y),
                          square(tile, level - 1, x, y + half), square(tile, level - 1, x + half, y + half)});
  }

 private:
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
  bool twoStates_;
  NodeNumber count_ = 0;
  std::unordered_map<std::uint64_t, NodeNumber> leaves_;
  std::unordered_map<Quarters, NodeNumber, QuartersHash> cells_;
  std::unordered_map<Quarters, NodeNumber, QuartersHash> branches_;
};

Layer writeTiles(NodeWriter& nodes, const Pattern& pattern) {
  Layer layer;
  for (const auto& [corner, tile] : pattern.tiles())
    layer[{corner.y >> kTileShift, corner.x >> kTileShift}] = 0;
  for (auto& [place, number] : layer) {
    const Tile& tile = pattern.tiles().at({place.second * kTileSize, place.first * kTileSize});
    number = nodes.square(tile, kTileShift, 0, 0);
  }
  return layer;
}

// The root straddles the origin, so it is the parent of rows and columns -1 and 0.
bool fitsUnderRoot(const Layer& layer) {
  return std::ranges::all_of(layer, [](const auto& entry) {
    return Rect{-1, -1, 2, 2}.contains(Point{entry.first.second, entry.first.first});
  });
}

Layer writeParents(NodeWriter& nodes, const Layer& children, int level, bool root) {
  std::map<Layer::key_type, Quarters> families;
  for (const auto& [place, number] : children) {
    const std::int64_t row = place.first + (root ? 1 : 0);
    const std::int64_t column = place.second + (root ? 1 : 0);
    families[{row >> 1, column >> 1}][static_cast<std::size_t>((row & 1) * 2 + (column & 1))] = number;
  }
  Layer parents;
  for (const auto& [place, parts] : families)
    parents.emplace_hint(parents.end(), place, nodes.branch(level, parts));
  return parents;
}

}  // namespace

Notices writeMacrocell(TextOutput& output, const Document& document) {
  output.putLine("[M2] (vklife)");
  output.putLine(fmt::format("#R {}{}", document.rule.name(), document.topology.suffix()));
  if (document.generation != 0) output.putLine(fmt::format("#G {}", document.generation));
  output.putMetadata(document.metadata, {"#N ", "#O ", "#C "});

  NodeWriter nodes(output, document.rule.states() == 2);
  Layer layer = writeTiles(nodes, document.pattern.translated(Point{} - kMacrocellCenter));
  int level = kTileShift + 1;
  while (!fitsUnderRoot(layer)) layer = writeParents(nodes, layer, level++, false);
  writeParents(nodes, layer, level, true);

  if (!document.rule.table()[0] || document.rule.table()[511]) return {};
  return {"Golly cannot open a macrocell whose rule has B0 without S8; it can open RLE."};
}

}  // namespace vklife
