#include "sim/engines/hashlife/stepper.hpp"

#include <algorithm>
#include <new>
#include <optional>
#include <vector>

#include "sim/base/stopwatch.hpp"
#include "sim/engines/hashlife/collector.hpp"
#include "sim/os/pages.hpp"

namespace vklife::hashlife {
namespace {

// Waking the helpers would take longer than a step that is quicker than this.
constexpr double kSingleThreadedSeconds = 100e-6;

// A table doubles as it grows, and may then fill with live nodes, whose copy takes half as much again.
constexpr std::uint64_t kCopyBytesPerByte = 3;

// Every growth halts all the threads, which takes longer than they need to fill a small table. So a table of
// up to this capacity grows by a larger factor, if the budget is so large that the bigger index is
// negligible.
constexpr std::uint64_t kSmallCapacity = 1 << 15;
constexpr std::uint64_t kSmallTableGrowth = 8;
constexpr std::uint64_t kLargeBudgetBytes = std::uint64_t{1} << 30;

}  // namespace

Stepper::Stepper(NodeTable& table, const BaseCase& baseCase, unsigned threads, std::uint64_t maxBytes)
    : helpers_(threads - 1),
      step_{table, helpers_, threads > 1},
      runRanges_(std::bind_front(&HelperThreads::runRanges, &helpers_)),
      maxBytes_(maxBytes) {
  for (unsigned number = 0; number < threads; ++number) workers_.emplace_back(step_, baseCase, number);
  memoOf(table, 0) = kKnown;
}

double Stepper::takeCellUpdates() {
  double updates = 0;
  for (Worker& worker : workers_) updates += worker.takeCellUpdates();
  return updates;
}

void Stepper::forgetUnfinished() {
  for (Worker& worker : workers_) worker.unfinished().clear();
}

// Each thread may take one chunk past the quota, and one chunk may straddle it.
std::uint64_t Stepper::spareRecords() const { return (workers_.size() + 2) * RecordChunk::kSize; }

// Divides the free memory between branches and leaves. Returns false if too little is free.
bool Stepper::setQuotas() {
  NodeTable& table = step_.table;
  const auto wanted = [&](const auto& records) {
    const std::uint64_t needed = records.size() + records.size() / 16 + 2 * spareRecords();
    const std::uint64_t capacity = records.capacity();
    const bool growsFaster =
        step_.parallel && maxBytes_ >= kLargeBudgetBytes && needed > capacity && capacity <= kSmallCapacity;
    return growsFaster ? std::max(needed, kSmallTableGrowth * capacity) : needed;
  };
  const auto growth = [&](const auto& records) {
    return std::max(records.indexBytesFor(wanted(records)), records.indexBytes()) - records.indexBytes();
  };
  const std::uint64_t used = table.bytes() + growth(table.branches()) + growth(table.leaves());
  if (used > maxBytes_ - maxBytes_ / 16) return false;
  const auto setQuota = [&](auto& records) {
    records.reserve(wanted(records), runRanges_);
    const std::uint64_t affordable = records.size() + 1 + (maxBytes_ - used) / 2 / records.recordBytes();
    records.setQuota(static_cast<std::uint32_t>(std::min(affordable, records.capacity() - spareRecords())));
  };
  try {
    // The cells are saved from a copy of their nodes. The table may grow only if the system has room for that
    // too.
    PageBuffer roomForCopy;
    if (used > table.bytes()) roomForCopy.resize(std::min(kCopyBytesPerByte * used, maxBytes_), 0);
    setQuota(table.branches());
    setQuota(table.leaves());
  } catch (const std::bad_alloc&) {
    // The system has less memory available than the budget allows.
    maxBytes_ = std::min(maxBytes_, table.bytes());
    return false;
  }
  return true;
}

// Returns false if so much is still in use that the next collection would follow at once.
bool Stepper::collect(NodeId& root, NodeId& task) {
  NodeTable& table = step_.table;
  std::vector<NodeId> roots{root, task};
  for (Worker& worker : workers_)
    roots.insert(roots.end(), worker.unfinished().begin(), worker.unfinished().end());
  std::optional<Collector> collector(std::in_place, table, roots, true);
  if (collector->bytes() > maxBytes_ / 3) collector.emplace(table, roots, false);
  collector->compact(runRanges_);
  root = collector->renumbered(root);
  task = collector->renumbered(task);
  for (Worker& worker : workers_) {
    worker.dropChunks();
    for (NodeId& other : worker.unfinished()) other = collector->renumbered(other);
  }
  ++collections_;
  return table.bytes() <= maxBytes_ - maxBytes_ / 5;
}

Stepper::Outcome Stepper::step(Tree& tree, const Count& generations, bool odd,
                               const CancelCallback& shouldPause) {
  NodeTable& table = step_.table;
  if (generations != step_.plan.generations() || odd != step_.plan.odd()) {
    step_.plan = StepPlan(generations, odd, ++plans_);
    forgetUnfinished();
  }
  const Stopwatch stopwatch;
  for (bool paused = false; !paused;) {
    // The cells lie in the root's middle quarter, and even at the speed of light they stay in its middle
    // half.
    Tree root = table.padded(table.padded(tree));
    for (const int level = generations.bitWidth() + 3; root.level < level;) root = table.padded(root);
    Worker::Task task{table.branch(step_.plan.keyOf(root.root, root.level)), root.level};
    if (!setQuotas() && !(collect(tree.root, task.id) && setQuotas())) {
      forgetUnfinished();
      return Outcome::NoRoom;
    }

    bool helpersStarted = !step_.parallel;
    step_.halted = false;
    workers_.front().run(task, [&] {
      if (!helpersStarted && stopwatch.seconds() > kSingleThreadedSeconds) {
        helpersStarted = true;
        helpers_.start([this, task](unsigned helper) { workers_[helper].run(task, {}); });
      }
      paused = paused || shouldPause();
      if (paused) step_.halted = true;
    });
    step_.halted = true;
    helpers_.finish();

    if (const NodeId memo = memoOf(table, task.id); memo >= kKnown) {
      tree = table.trimmed({memo - kKnown, root.level - 1}, generations.bitWidth() + 1);
      forgetUnfinished();
      return Outcome::Done;
    }
    paused = paused || shouldPause();
  }
  return Outcome::Paused;
}

}  // namespace vklife::hashlife
