#pragma once

#include <atomic>
#include <future>
#include <memory>

#include "sim/engines/hashlife/hashlife_engine.hpp"

namespace vklife {

// Runs a copy of the cells on HashLife in the background, to find out how fast it is. The CPU is idle while
// the GPU runs, so this costs the run little more than the copy.
class HashLifeTrial {
 public:
  struct Result {
    // The engine remembers what it has worked out.
    std::unique_ptr<HashLifeEngine> engine;
    // This is the speed of its last steps, and is infinite if it finished none or ran out of memory.
    double secondsPerGeneration;
  };

  // The engine must be empty. It runs batches like `sample` for `seconds`, or until a generation takes it
  // less than `enough` seconds.
  HashLifeTrial(std::unique_ptr<HashLifeEngine> engine, Cells cells, Batch sample, double seconds,
                double enough);
  HashLifeTrial(const HashLifeTrial&) = delete;
  HashLifeTrial& operator=(const HashLifeTrial&) = delete;
  // The future's destructor then waits for the thread.
  ~HashLifeTrial() { abandoned_ = true; }

  bool over() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  Result take() { return result_.get(); }

 private:
  std::atomic<bool> abandoned_ = false;
  std::future<Result> result_;
};

}  // namespace vklife
