#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

namespace vklife {

// Maps a 3x3 block to whether its centre lives next. Index bits: NW 256, N, NE, W, centre 16, E, SW, S, SE 1.
using BlockTable = std::bitset<512>;
constexpr unsigned kCenterBit = 16;

// These masks select the index bits that count as neighbours.
constexpr unsigned kMooreNeighbors = 0b111'101'111;
constexpr unsigned kHexagonalNeighbors = 0b110'101'011;
constexpr unsigned kVonNeumannNeighbors = 0b010'101'010;

// Bit n says that a cell with n live neighbours is born, or survives.
struct NeighborCounts {
  std::uint32_t birth = 0;
  std::uint32_t survival = 0;

  friend bool operator==(const NeighborCounts&, const NeighborCounts&) = default;
};

// Returns nothing unless the table depends only on the centre and on how many of its 8 neighbours live.
std::optional<NeighborCounts> neighborCountsOf(const BlockTable& table);

// A cell lives or not by which cells of its 3x3 block are alive. States above 1 are dying.
class LifeLike {
 public:
  // The default is Conway's Life.
  LifeLike();
  LifeLike(const BlockTable& table, unsigned neighbors);

  // This is the table as the rule is written, B0 included.
  const BlockTable& table() const { return table_; }
  // This is one of the masks above.
  unsigned neighbors() const { return neighbors_; }

  // This table takes `generation` to the next. It never has B0, so empty space stays empty: like Golly, a B0
  // rule holds the field complemented, in odd generations or (with S8) in all.
  const BlockTable& tableAt(std::uint64_t generation) const { return phases_[generation % 2]; }
  bool alternates() const { return phases_[0] != phases_[1]; }

  friend bool operator==(const LifeLike&, const LifeLike&) = default;

 private:
  BlockTable table_;
  unsigned neighbors_;
  std::array<BlockTable, 2> phases_;
};

}  // namespace vklife
