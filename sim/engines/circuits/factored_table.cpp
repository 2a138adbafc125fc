#include "sim/engines/circuits/factored_table.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>

namespace vklife {
namespace {

constexpr int kMaxFactoredStates = 16;
// One class is that of empty space, one is alive, and each of the others raises a flag.
constexpr std::size_t kMaxClasses = 4;
constexpr std::size_t kMaxTruthTableInputs = 9;

// Sorts the states into classes that no neighbour can tell apart. Each state gets the lowest of its class.
std::vector<State> leadersOf(const RuleTree& tree) {
  const auto states = static_cast<std::size_t>(tree.states());
  std::vector<std::uint32_t> neighborNodes;
  std::set<std::uint32_t> level{tree.root()};
  for (const std::size_t cell : tree.inputs()) {
    if (cell != compass::kCenter) neighborNodes.insert(neighborNodes.end(), level.begin(), level.end());
    std::set<std::uint32_t> below;
    for (const std::uint32_t node : level)
      below.insert(&tree.entries()[node], &tree.entries()[node] + states);
    level = std::move(below);
  }
  std::vector<State> leaders(states);
  for (std::size_t state = 0; state < states; ++state) {
    const auto differs = [&](std::uint32_t node) {
      return tree.entries()[node + state] != tree.entries()[node + leaders[state]];
    };
    while (std::ranges::any_of(neighborNodes, differs)) ++leaders[state];
  }
  return leaders;
}

// Tries to factor a table with one of its classes as the live one.
class Factoring {
 public:
  Factoring(const RuleTree& tree, const std::vector<State>& leaders, const std::set<State>& classes,
            State alive)
      : tree_(tree), leaders_(leaders), classes_(classes), alive_(alive) {
    for (const State leader : classes) {
      if (leader != 0 && leader != alive) flags_.push_back(leader);
    }
    for (const std::size_t cell : tree.inputs()) {
      if (cell != compass::kCenter) neighbors_.push_back(cell);
    }
    next_.resize(std::size_t{2} << planes() << flags_.size());
  }

  std::optional<FactoredTable> run() {
    for (std::size_t own = 0; own < leaders_.size(); ++own) learnLives(static_cast<State>(own));
    for (std::size_t own = 0; own < leaders_.size(); ++own) {
      Block block{};
      block[compass::kCenter] = static_cast<State>(own);
      if (!learnNextStates(block, 0, leaders_[own] == alive_ ? kCenterBit : 0, flagOf(leaders_[own])))
        return std::nullopt;
    }
    FactoredTable table{membersOf(alive_), {}, lives_, kCenterBit, {}};
    for (const State flag : flags_) table.flags.push_back(membersOf(flag));
    for (const std::size_t cell : neighbors_) table.flagCells |= bitOf(cell);
    for (std::size_t plane = 0; plane < planes(); ++plane) table.next.push_back(nextPlane(plane));
    return table;
  }

 private:
  static unsigned bitOf(std::size_t cell) { return 256U >> cell; }
  std::size_t planes() const { return static_cast<std::size_t>(std::bit_width(leaders_.size() - 1)); }
  unsigned flagOf(State leader) const {
    const auto flag = std::ranges::find(flags_, leader);
    return flag == flags_.end() ? 0 : 1U << (flag - flags_.begin());
  }

  // A cell is taken to live wherever its live neighbours give it another fate than it would have alone.
  void learnLives(State own) {
    Block block{};
    block[compass::kCenter] = own;
    const State alone = tree_.next(block);
    for (unsigned index = 0; index < lives_.size(); ++index) {
      if (((index & kCenterBit) != 0) != (leaders_[own] == alive_)) continue;
      for (const std::size_t cell : neighbors_) block[cell] = (index & bitOf(cell)) != 0 ? alive_ : State{0};
      if (tree_.next(block) != alone) lives_.set(index);
    }
  }

  // Gives the remaining neighbours every combination of classes. Returns false if two blocks that the factors
  // cannot tell apart have different results, so success proves that the factors are exact.
  bool learnNextStates(Block& block, std::size_t placed, unsigned aliveCells, unsigned flagsNear) {
    if (placed == neighbors_.size()) {
      const unsigned surroundings = flagsNear << 1 | (lives_[aliveCells] ? 1U : 0U);
      std::optional<State>& known = next_[surroundings << planes() | block[compass::kCenter]];
      const State result = tree_.next(block);
      return std::exchange(known, result).value_or(result) == result;
    }
    const std::size_t cell = neighbors_[placed];
    return std::ranges::all_of(classes_, [&](State leader) {
      block[cell] = leader;
      return learnNextStates(block, placed + 1, aliveCells | (leader == alive_ ? bitOf(cell) : 0),
                             flagsNear | flagOf(leader));
    });
  }

  TruthTable membersOf(State leader) const {
    TruthTable table{planes(), {}, {}};
    for (std::size_t state = 0; state < leaders_.size(); ++state) {
      table.possible[state] = true;
      table.values[state] = leaders_[state] == leader;
    }
    return table;
  }

  TruthTable nextPlane(std::size_t plane) const {
    const std::size_t factors = planes() + 1 + flags_.size();
    const std::size_t earlier = std::min(plane, kMaxTruthTableInputs - factors);
    TruthTable table{factors + earlier, {}, {}};
    for (std::size_t index = 0; index < next_.size(); ++index) {
      const std::size_t result = next_[index].value_or(0);
      const std::size_t entry = result % (std::size_t{1} << earlier) << factors | index;
      table.possible[entry] = next_[index].has_value();
      table.values[entry] = (result >> plane & 1) != 0;
    }
    return table;
  }

  const RuleTree& tree_;
  const std::vector<State>& leaders_;
  const std::set<State>& classes_;
  State alive_;
  std::vector<State> flags_;
  std::vector<std::size_t> neighbors_;
  BlockTable lives_;
  // The index is that of FactoredTable::next, without the earlier results. Some entries cannot occur.
  std::vector<std::optional<State>> next_;
};

}  // namespace

std::optional<FactoredTable> factorTable(const RuleTree& tree) {
  if (tree.states() > kMaxFactoredStates) return std::nullopt;
  const std::vector<State> leaders = leadersOf(tree);
  const std::set<State> classes(leaders.begin(), leaders.end());
  if (classes.size() > kMaxClasses) return std::nullopt;
  for (const State alive : classes) {
    if (alive == 0) continue;
    if (auto table = Factoring(tree, leaders, classes, alive).run()) return table;
  }
  return std::nullopt;
}

}  // namespace vklife
