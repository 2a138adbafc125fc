#pragma once

#include <array>
#include <functional>
#include <vector>

#include "sim/engines/tuning.hpp"
#include "sim/rules/rule.hpp"
#include "sim/tree/node_table.hpp"

namespace vklife::hashlife {

// After this many generations, only the middle leaf of a square of four is still known.
constexpr int kBaseGenerations = kLeafSide / 2;

// Runs the 64x64 cells of four leaves for 1 to kBaseGenerations generations, and writes the leaf in their
// middle. `odd` is the parity of the first generation. Each thread calls a copy of its own.
//
// This is all that HashLife knows of a rule. Any rule of range 1 has one.
using BaseCase = std::function<void(const std::array<const LeafRow*, 4>& leaves, int generations, bool odd,
                                    LeafRow* middle)>;

// The value is the number of 64-bit lanes. Every processor has the narrowest, as SSE2 or NEON.
enum class VectorWidth : std::uint8_t { Bits128 = 2, Avx2 = 4, Avx512 = 8 };

// Returns the widths that this processor has, the widest first.
std::vector<VectorWidth> vectorWidths();

// Returns how much of the budget the copies of the base case may take, for all threads together.
std::uint64_t baseCaseBytes(const Rule& rule, const CpuBudget& budget);

BaseCase baseCaseOf(const Rule& rule, const CpuBudget& budget, VectorWidth width = vectorWidths().front());

}  // namespace vklife::hashlife
