#include "sim/search/chores.hpp"

#include <utility>

namespace vklife {

Chores::Chores(unsigned threads) {
  try {
    for (std::size_t thread = 0; thread < threads; ++thread)
      threads_.emplace_back(&Chores::work, this, thread);
  } catch (...) {
    close();
    throw;
  }
}

Chores::~Chores() { close(); }

void Chores::close() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  added_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Chores::add(Chore chore) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(chore));
  ++unfinished_;
  added_.notify_one();
}

void Chores::waitUntilAtMost(std::size_t unfinished) {
  std::unique_lock lock(mutex_);
  finished_.wait(lock, [&] { return unfinished_ <= unfinished || failure_; });
  if (failure_) std::rethrow_exception(failure_);
}

void Chores::work(std::size_t thread) {
  std::unique_lock lock(mutex_);
  while (true) {
    added_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
    if (closed_) return;
    Chore chore = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    std::exception_ptr failure;
    try {
      std::exchange(chore, {})(thread);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (!failure_) failure_ = failure;
    --unfinished_;
    finished_.notify_all();
  }
}

}  // namespace vklife
