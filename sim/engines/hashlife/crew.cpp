#include "sim/engines/hashlife/crew.hpp"

#include <algorithm>
#include <atomic>
#include <system_error>

namespace vklife::hashlife {

Crew::~Crew() {
  {
    const std::scoped_lock lock(mutex_);
    quitting_ = true;
  }
  called_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::start(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    job_ = std::move(job);
    ++jobs_;
    open_ = true;
  }
  called_.notify_all();
  try {
    while (threads_.size() < wanted_) threads_.emplace_back(&Crew::serve, this, threads_.size() + 1);
  } catch (const std::system_error&) {
    // The system allows no more threads, and fewer give the same cells.
    wanted_ = static_cast<unsigned>(threads_.size());
  }
}

void Crew::nap(std::chrono::microseconds time) {
  std::unique_lock lock(mutex_);
  called_.wait_for(lock, time, [&] { return !open_; });
}

void Crew::finish() {
  std::unique_lock lock(mutex_);
  open_ = false;
  if (working_ > 0) called_.notify_all();
  idle_.wait(lock, [&] { return working_ == 0; });
}

void Crew::serve(unsigned helper) {
  std::unique_lock lock(mutex_);
  for (std::uint64_t last = 0;;) {
    called_.wait(lock, [&] { return quitting_ || (open_ && jobs_ != last); });
    if (quitting_) return;
    last = jobs_;
    ++working_;
    lock.unlock();
    job_(helper);
    lock.lock();
    if (--working_ == 0) idle_.notify_one();
  }
}

void Crew::runRanges(std::uint32_t count, const std::function<void(std::uint32_t, std::uint32_t)>& work) {
  constexpr std::uint32_t kRange = 4096;
  std::atomic<std::uint32_t> next = 0;
  const auto takeRanges = [&](unsigned /*helper*/) {
    for (std::uint32_t first = next.fetch_add(kRange); first < count; first = next.fetch_add(kRange))
      work(first, std::min(first + kRange, count));
  };
  if (count > 4 * kRange) start(takeRanges);
  takeRanges(0);
  finish();
}

}  // namespace vklife::hashlife
