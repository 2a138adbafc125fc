#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace vklife {

// Threads that take work from one queue.
class Chores {
 public:
  // A chore is told the number of its thread.
  using Chore = std::function<void(std::size_t thread)>;

  explicit Chores(unsigned threads);
  // Drops the chores that have not begun, and waits for the others.
  ~Chores();

  // A chore may add others.
  void add(Chore chore);
  // Waits until at most this many chores are unfinished, and throws what any of them has thrown.
  void waitUntilAtMost(std::size_t unfinished);

 private:
  void work(std::size_t thread);
  void close();

  std::mutex mutex_;
  std::condition_variable added_;
  std::condition_variable finished_;
  std::deque<Chore> waiting_;
  std::size_t unfinished_ = 0;
  bool closed_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace vklife
