#pragma once

#include <atomic>

#include "sim/tree/node_table.hpp"

// A task asks for the middle half of a branch, some generations later. A branch of level n is itself the task
// for a full step, of 2^(n-2) generations. A shorter step has a record of its own among the branches: the
// branch, two words that tell the step, and kShortStepMark. Either way, the record's memo remembers the
// answer.
namespace vklife::hashlife {

constexpr NodeId kShortStepMark = ~NodeId{0};

constexpr NodeId kUnknown = 0;
// A thread has claimed the task.
constexpr NodeId kBusy = 1;
// Any other memo is the answer plus this.
constexpr NodeId kKnown = 2;

inline std::atomic_ref<NodeId> memoOf(NodeTable& table, NodeId task) {
  return std::atomic_ref(table.branches().record(task)[NodeTable::BranchShape::kKeyWords]);
}

}  // namespace vklife::hashlife
