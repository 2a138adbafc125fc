#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/rules/rule.hpp"

namespace vklife {

// A function of up to 9 inputs. Bit i of an index is input i.
struct TruthTable {
  std::size_t inputs = 0;
  std::bitset<512> values;
  // Only these indices can occur.
  std::bitset<512> possible;
};

// A gate is any function of three signals, which a GPU computes in one operation.
struct Gate {
  std::array<std::size_t, 3> inputs{};
  // Bit (a + 2b + 4c) is the output.
  std::uint8_t function = 0;
};

// Signals are numbered from the inputs on through the gates. The last gate is the output.
struct Circuit {
  std::size_t inputs = 0;
  std::vector<Gate> gates;

  bool evaluate(std::size_t index) const;
};

// The circuit is small, always the same for one function, and checked against every possible index.
Circuit synthesize(const TruthTable& table);

// A triple is the sum of a cell and those to its west and east. If a rule depends only on how many neighbours
// live, its circuit has these inputs: three bits for the sum of two rows' triples, the centre's among them;
// two for the third row's triple; and the centre. For any other rule, the inputs are the bits of the table's
// index.
constexpr std::size_t kSumInputs = 6;
Circuit circuitOf(const BlockTable& table);

}  // namespace vklife
