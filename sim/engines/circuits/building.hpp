#pragma once

#include <cstdint>
#include <random>

#include "sim/engines/circuits/circuit.hpp"

namespace vklife::circuits {

// Adds gates to `given` until the last one computes the table, in a new way each time. The steps that it
// takes come off `effort`.
Circuit build(const TruthTable& table, const Circuit& given, std::mt19937& random, std::int64_t& effort);

}  // namespace vklife::circuits
