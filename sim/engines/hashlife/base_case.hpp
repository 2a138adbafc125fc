#pragma once

#include <array>
#include <functional>
#include <vector>

#include "sim/rules/rule.hpp"
#include "sim/tree/node_table.hpp"

namespace vklife::hashlife {

// After this many generations, only the middle leaf of a square of four is still known.
constexpr int kBaseGenerations = kLeafSide / 2;

// Runs the 64x64 cells of four leaves for 1 to kBaseGenerations generations, and writes the leaf in their
// middle. `odd` is the parity of the first generation. Each thread calls a copy of its own.
//
// This is all that HashLife knows of a rule. Any rule of range 1 under which empty space stays empty can have
// one, such as a rule that is given as a function of nine states.
using BaseCase = std::function<void(const std::array<const LeafRow*, 4>& leaves, int generations, bool odd,
                                    LeafRow* middle)>;

// The value is the number of 64-bit lanes. Every processor has the narrowest, as SSE2 or NEON.
enum class VectorWidth : std::uint8_t { Bits128 = 2, Avx2 = 4, Avx512 = 8 };

// Returns the widths that this processor has, the widest first.
std::vector<VectorWidth> vectorWidths();

BaseCase baseCaseOf(const Rule& rule, VectorWidth width = vectorWidths().front());

}  // namespace vklife::hashlife
