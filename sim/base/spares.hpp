#pragma once

#include <mutex>
#include <utility>
#include <vector>

namespace vklife {

// Keeps large containers for reuse by any thread. Freeing them would return their memory to the system, and
// the page faults of getting it back can cost more than filling it.
template <typename Container>
class Spares {
 public:
  // Returns a new container if there is no spare. A spare still has its old contents.
  Container take() {
    const std::lock_guard lock(mutex_);
    if (spares_.empty()) return {};
    Container spare = std::move(spares_.back());
    spares_.pop_back();
    return spare;
  }

  void giveBack(Container spare) {
    const std::lock_guard lock(mutex_);
    spares_.push_back(std::move(spare));
  }

 private:
  std::mutex mutex_;
  std::vector<Container> spares_;
};

}  // namespace vklife
