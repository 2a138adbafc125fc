#pragma once

#include "sim/engines/hashlife/base_case.hpp"

namespace vklife::hashlife {

// Runs a rule table of any size. Each copy takes up to about `mostBytes` for what it remembers.
BaseCase treeBaseCaseOf(const Rule& rule, std::uint64_t mostBytes);

}  // namespace vklife::hashlife
