#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/space/geometry.hpp"

namespace vklife {

// 0 is empty space. What the other states mean is up to the rule.
using State = std::uint8_t;

// Gives a new state for each old one.
using StateMap = std::array<State, 256>;
inline constexpr StateMap kSameStates = [] {
  StateMap map{};
  for (std::size_t state = 0; state < map.size(); ++state) map[state] = static_cast<State>(state);
  return map;
}();

constexpr int kTileShift = 6;
constexpr std::int64_t kTileSize = std::int64_t{1} << kTileShift;

inline Point tileCorner(Point cell) { return {cell.x & -kTileSize, cell.y & -kTileSize}; }
inline Rect tileBox(Point corner) { return {corner.x, corner.y, kTileSize, kTileSize}; }

inline std::size_t withinTile(std::int64_t coordinate) {
  return static_cast<std::size_t>(coordinate & (kTileSize - 1));
}

// Sets `count` bits, 1 to 64, from bit `first` up.
inline std::uint64_t bitSpan(std::int64_t first, std::int64_t count) {
  return ~std::uint64_t{0} >> (kTileSize - count) << first;
}

// 64x64 cells. Bit x of planes[p][y] is bit p of that cell's state; planes that are missing are zero.
struct Tile {
  using Plane = std::array<std::uint64_t, kTileSize>;
  std::vector<Plane> planes;

  bool empty() const;
  // Returns a bit for each cell of row y that is not dead.
  std::uint64_t occupied(std::size_t y) const;
  State get(std::size_t x, std::size_t y) const;
};

// A blend says what a pattern's non-dead cells do to the cells under them. The values are shared with
// shaders/tiles/write.comp.
enum class Blend : std::uint8_t {
  Or,     // Replaces them.
  Xor,    // Replaces the dead ones, and kills the others.
  Erase,  // Kills them.
};

struct PointHash {
  std::size_t operator()(Point point) const;
};

// Cells of one state, side by side.
struct Run {
  Point start;
  std::int64_t length = 0;
  State state = 0;

  friend bool operator==(const Run&, const Run&) = default;
};

// A pattern may lie anywhere on the plane. Its memory follows the occupied tiles, not the bounding box.
class Pattern {
 public:
  // Tiles are keyed by their corner, and may be empty.
  using Tiles = std::unordered_map<Point, Tile, PointHash>;

  State get(Point cell) const;
  void set(Point cell, State state);
  void setRun(const Run& run);
  void setTile(Point corner, Tile tile);
  // Adds the tile if it is missing, and gives it at least this many planes.
  Tile& tileAt(Point corner, std::size_t planes = 0);
  // Sets the bits of `tile` in the 64x64 cells from `corner`, which need not be a tile's.
  void overlay(Point corner, const Tile& tile);
  void reserveTiles(std::size_t count) { tiles_.reserve(count); }
  const Tiles& tiles() const { return tiles_; }

  // Every state but 0 counts.
  std::uint64_t population() const;
  std::optional<Rect> bounds() const;
  std::uint64_t bytes() const;
  // Visits the longest runs of cells that are not dead, in reading order.
  void forEachRun(const std::function<void(const Run&)>& visit) const;

  Pattern translated(Point offset) const;
  // State 0 stays as it is.
  Pattern mapped(const StateMap& map) const;
  void crop(const Rect& region);
  // Kills the cells whose state is `states` or higher.
  void limitStates(int states);

  friend bool operator==(const Pattern& a, const Pattern& b);

 private:
  Tiles tiles_;
};

}  // namespace vklife
