#pragma once

#include <optional>
#include <vector>

#include "sim/engines/circuits/circuit.hpp"
#include "sim/rules/rule_tree.hpp"

namespace vklife {

// Many rule tables are a Life-like rule underneath, and can then use its adders and its kernels. Some states
// count as alive, and a two-state rule says from those whether a cell "lives". A few other states raise a
// flag, which matters only by being somewhere near. A cell's next state depends on nothing but its own state,
// whether it lives, and the flags near it.
//
// In WireWorld, the heads are alive, the rule is B12/S, and there are no flags. In LifeHistory, the odd
// states are alive, and the boundary raises a flag.
struct FactoredTable {
  // The inputs of these are the planes of a cell's state.
  TruthTable alive;
  std::vector<TruthTable> flags;

  BlockTable lives;
  // A flag is near if one of these cells raises it. They are bits of a BlockTable's index.
  unsigned flagCells = 0;

  // These give the planes of the next state. The inputs are the planes of the cell's state, whether it lives,
  // and the flags near it. Then come as many of the earlier results as there is room for, which lets the
  // circuits share gates.
  std::vector<TruthTable> next;
};

// Returns nothing unless the table has this form, with at most 16 states and two flags.
std::optional<FactoredTable> factorTable(const RuleTree& tree);

}  // namespace vklife
