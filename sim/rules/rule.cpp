#include "sim/rules/rule.hpp"

#include <bit>
#include <cstddef>
#include <utility>

#include "sim/base/errors.hpp"

namespace vklife {
namespace {

constexpr std::size_t kFullBlock = 511;

BlockTable lifeTable() {
  BlockTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    const int count = std::popcount(block & kMooreNeighbors);
    table[block] = count == 3 || (count == 2 && (block & kCenterBit) != 0);
  }
  return table;
}

// Returns the same rule for a field that is held complemented.
BlockTable readingComplement(const BlockTable& table) {
  BlockTable result;
  for (std::size_t block = 0; block < table.size(); ++block) result[block] = table[kFullBlock - block];
  return result;
}

std::array<BlockTable, 2> phasesOf(const BlockTable& table) {
  if (!table[0]) return {table, table};
  if (table[kFullBlock]) return {~readingComplement(table), ~readingComplement(table)};
  return {~table, readingComplement(table)};
}

}  // namespace

std::optional<NeighborCounts> neighborCountsOf(const BlockTable& table) {
  NeighborCounts alive;
  NeighborCounts dead;
  for (unsigned block = 0; block < table.size(); ++block) {
    NeighborCounts& outcome = table[block] ? alive : dead;
    ((block & kCenterBit) != 0 ? outcome.survival : outcome.birth) |=
        1U << std::popcount(block & kMooreNeighbors);
  }
  if ((alive.birth & dead.birth) != 0 || (alive.survival & dead.survival) != 0) return std::nullopt;
  return alive;
}

Rule::Rule() : Rule("B3/S23", lifeTable(), 2) {}

Rule::Rule(std::string name, const BlockTable& table, int states)
    : name_(std::move(name)), table_(table), states_(states), phases_(phasesOf(table)) {
  if (states < 2 || states > kMostStates) throw InputError("a rule has 2 to 256 states");
  if (states > 2 && table[0]) throw InputError("a Generations rule cannot have B0");
}

int Rule::planes() const { return static_cast<int>(std::bit_width(static_cast<unsigned>(states_ - 1))); }

}  // namespace vklife
