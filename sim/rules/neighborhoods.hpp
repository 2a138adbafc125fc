#pragma once

#include <string_view>

#include "sim/rules/range_rule.hpp"

namespace vklife {

// Reads what follows the N of a Larger than Life rule, in capitals. Unless the text gives the weights, the
// centre counts once more than it does in HROT's sums. Throws InputError.
WeightedNeighborhood parseNeighborhood(std::string_view text, int range, int states);

}  // namespace vklife
