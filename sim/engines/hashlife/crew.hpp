#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace vklife::hashlife {

// Threads that help the calling one. They start at the first job, and sleep between jobs.
class Crew {
 public:
  // The helpers are numbered from 1. A job must not throw.
  using Job = std::function<void(unsigned helper)>;

  explicit Crew(unsigned helpers) : wanted_(helpers) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // The caller must be able to do all the work alone, since a helper that wakes after finish() does none.
  void start(Job job);
  // Lets a helper with nothing to do sleep, until finish() at the latest.
  void nap(std::chrono::microseconds time);
  // Waits for the helpers that have begun the job.
  void finish();

  // Shares the numbers from 0 to `count` out in ranges.
  void runRanges(std::uint32_t count,
                 const std::function<void(std::uint32_t first, std::uint32_t end)>& work);

 private:
  void serve(unsigned helper);

  unsigned wanted_;
  std::mutex mutex_;
  std::condition_variable called_;
  std::condition_variable idle_;
  Job job_;
  std::uint64_t jobs_ = 0;
  unsigned working_ = 0;
  bool open_ = false;
  bool quitting_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace vklife::hashlife
