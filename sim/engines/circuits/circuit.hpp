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
  // The input combinations that can occur. The output for any other is a don't-care.
  std::bitset<512> possible;
};

// A gate is any function of three signals, which a GPU computes in one operation.
struct Gate {
  std::array<std::size_t, 3> inputs{};
  // Bit (a + 2b + 4c) is the output.
  std::uint8_t function = 0;
};

// Signals are numbered with the inputs first, and then the gates' outputs. The last gate is the output.
struct Circuit {
  std::size_t inputs = 0;
  std::vector<Gate> gates;

  bool evaluate(std::size_t index) const;
};

// The circuit is small, always the same for one function, and checked against every possible index.
// The search takes about a tenth of a second, divided by `haste`.
Circuit synthesize(const TruthTable& table, int haste = 1);

// A triple is the sum of a cell and those to its west and east. The circuit of an outer totalistic rule has
// six inputs: three bits for the sum of the triples in the centre row and one adjacent row, two bits for the
// triple in the remaining row, and the centre cell. For any other rule, the inputs are the bits of the
// table's index.
constexpr std::size_t kSumInputs = 6;
Circuit circuitOf(const BlockTable& table);

}  // namespace vklife
