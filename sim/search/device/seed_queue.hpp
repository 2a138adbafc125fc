#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <future>

#include "sim/base/spares.hpp"
#include "sim/search/device/seeds.hpp"
#include "sim/search/soup_scheduler.hpp"
#include "sim/search/thread_pool.hpp"

namespace vklife {

// Makes the seeds of the scheduler's blocks a little ahead of need, since a GPU takes them faster than one
// thread can make them. It has its own threads, so that it never waits behind a soup that takes seconds.
class SeedQueue {
 public:
  // The source and the scheduler must outlive the queue.
  SeedQueue(const SoupSource& source, SoupScheduler& scheduler, unsigned threads)
      : source_(source), scheduler_(scheduler), batchesAhead_(std::size_t{2} * threads), pool_(threads) {}

  // Replaces a used batch with the next, which it may wait for. That is empty if there are no more.
  void replace(SeedBatch& batch);
  // After this, there are only the batches that have been begun.
  void close() { batchesAhead_ = 0; }

 private:
  const SoupSource& source_;
  SoupScheduler& scheduler_;
  std::size_t batchesAhead_;
  std::uint64_t nextSize_ = 32;
  std::deque<std::future<SeedBatch>> batches_;
  Spares<SeedBatch> spares_;
  ThreadPool pool_;
};

}  // namespace vklife
