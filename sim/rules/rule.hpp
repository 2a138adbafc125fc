#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>

namespace vklife {

// Maps a 3x3 block to whether its centre lives next. Index bits: NW 256, N, NE, W, centre 16, E, SW, S, SE 1.
using BlockTable = std::bitset<512>;
constexpr unsigned kCenterBit = 16;
constexpr int kMostStates = 256;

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

class Rule {
 public:
  // The default rule is Conway's Life.
  Rule();
  // Throws InputError for B0 with more than two states.
  Rule(std::string name, const BlockTable& table, int states);

  // The name is the spelling that Golly reads and writes, without a grid suffix.
  const std::string& name() const { return name_; }
  // There are 2 states, or up to 256 for a Generations rule.
  int states() const { return states_; }
  // There is one plane for each bit that a state needs.
  int planes() const;
  // This is the table as the rule is written, B0 included.
  const BlockTable& table() const { return table_; }

  // This table takes `generation` to the next. It never has B0, so empty space stays empty: like Golly, a B0
  // rule holds the field complemented, in odd generations or (with S8) in all.
  const BlockTable& tableAt(std::uint64_t generation) const { return phases_[generation % 2]; }
  bool alternates() const { return phases_[0] != phases_[1]; }

  friend bool operator==(const Rule&, const Rule&) = default;

 private:
  std::string name_;
  BlockTable table_;
  int states_ = 2;
  std::array<BlockTable, 2> phases_;
};

}  // namespace vklife
