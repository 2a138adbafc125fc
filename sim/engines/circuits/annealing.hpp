#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

#include "sim/engines/circuits/circuit.hpp"

namespace vklife::circuits {

// Rewires a circuit at random for about `effort` steps, and returns the smallest that it passed through. That
// has the same output wherever the table is possible, and the same first `fixed` gates.
Circuit anneal(const Circuit& circuit, std::size_t fixed, const TruthTable& table, std::mt19937& random,
               std::int64_t effort);

}  // namespace vklife::circuits
