#include "sim/search/device/seed_queue.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

namespace vklife {

void SeedQueue::replace(SeedBatch& batch) {
  for (std::optional<SoupRange> block;
       batches_.size() < batchesAhead_ && (block = scheduler_.openBlock(nextSize_));) {
    // Small blocks show the first finds soon, and large ones cost less.
    nextSize_ = std::min(nextSize_ + 8 + nextSize_ / 128, largestBatchOf(source_));
    const auto task = std::make_shared<std::packaged_task<SeedBatch()>>([this, soups = *block] {
      SeedBatch made = spares_.take();
      makeSeeds(source_, soups, made);
      return made;
    });
    batches_.push_back(task->get_future());
    pool_.add([task](std::size_t /*thread*/) { (*task)(); });
  }
  batch.seeds.clear();
  if (batches_.empty()) return;
  std::future<SeedBatch> next = std::move(batches_.front());
  batches_.pop_front();
  spares_.giveBack(std::exchange(batch, next.get()));
}

}  // namespace vklife
