#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/space/pattern.hpp"

namespace vklife {

// The states of a 3x3 block are in reading order, and these are their indices.
using Block = std::array<State, 9>;
namespace compass {
constexpr std::size_t kNorthWest = 0;
constexpr std::size_t kNorth = 1;
constexpr std::size_t kNorthEast = 2;
constexpr std::size_t kWest = 3;
constexpr std::size_t kCenter = 4;
constexpr std::size_t kEast = 5;
constexpr std::size_t kSouthWest = 6;
constexpr std::size_t kSouth = 7;
constexpr std::size_t kSouthEast = 8;
}  // namespace compass

// A decision diagram that gives a cell's next state. A node has one entry for each state of the cell that it
// asks about. An entry is the index at which another node starts or, after the last question, the answer.
class RuleTree {
 public:
  static constexpr std::size_t kMostEntries = std::size_t{1} << 24;

  // A key sums up what the first `depth` cells mean for the answer. For each state of the next cell, this
  // gives the key that follows or, at the last cell, the answer.
  using Expand = std::function<void(std::uint64_t key, std::size_t depth, std::span<std::uint64_t> next)>;

  // `inputs` are the cells of the block that it asks about, in order. Throws InputError if it gets too large.
  RuleTree(int states, std::vector<std::size_t> inputs, std::uint64_t firstKey, const Expand& expand);

  int states() const { return states_; }
  const std::vector<std::size_t>& inputs() const { return inputs_; }
  const std::vector<std::uint32_t>& entries() const { return entries_; }
  std::uint32_t root() const { return root_; }

  State next(const Block& block) const {
    std::uint32_t entry = root_;
    for (const std::size_t input : inputs_) entry = entries_[entry + block[input]];
    return static_cast<State>(entry);
  }

  friend bool operator==(const RuleTree&, const RuleTree&) = default;

 private:
  int states_;
  std::vector<std::size_t> inputs_;
  std::vector<std::uint32_t> entries_;
  std::uint32_t root_ = 0;
};

}  // namespace vklife
