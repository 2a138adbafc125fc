#include "app/python/turns.hpp"

#include <chrono>
#include <stdexcept>

namespace vklife::python {

Turns::Turn::Turn(Turns& turns) : turns_(turns) {
  std::unique_lock lock(turns_.mutex_);
  turns_.queue_.push_back(this);
  turns_.moved_.wait(lock, [&] { return turns_.queue_.front() == this; });
}

Turns::Turn::Turn(Turns& turns, const Cancelled& cancelled) : turns_(turns) {
  constexpr std::chrono::milliseconds kLookInterval(50);
  std::unique_lock lock(turns_.mutex_);
  turns_.queue_.push_back(this);
  while (!turns_.moved_.wait_for(lock, kLookInterval, [&] { return turns_.queue_.front() == this; })) {
    if (!cancelled()) continue;
    turns_.queue_.remove(this);
    throw std::runtime_error("Stopped waiting for another thread.");
  }
}

Turns::Turn::~Turn() {
  const std::scoped_lock lock(turns_.mutex_);
  turns_.queue_.pop_front();
  turns_.moved_.notify_all();
}

void Turns::Turn::yield() {
  std::unique_lock lock(turns_.mutex_);
  turns_.queue_.splice(turns_.queue_.end(), turns_.queue_, turns_.queue_.begin());
  turns_.moved_.notify_all();
  turns_.moved_.wait(lock, [&] { return turns_.queue_.front() == this; });
}

}  // namespace vklife::python
