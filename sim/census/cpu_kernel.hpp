#pragma once

#include "sim/engines/hashlife/base_case.hpp"

namespace vklife {

// The rule's kernel for a ScratchPlane. Each thread calls a copy of its own, which remembers recent results.
// The soups that take longest are those with streams of ships or with replicators, and those repeat nearly
// all their leaves.
hashlife::BaseCase cpuKernelOf(const Rule& rule);

}  // namespace vklife
