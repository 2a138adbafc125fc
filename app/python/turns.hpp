#pragma once

#include <condition_variable>
#include <list>
#include <mutex>

#include "sim/base/progress.hpp"

namespace vklife::python {

// A lock that is given in the order of asking, so that a long run can let others in between its batches.
class Turns {
 public:
  class Turn {
   public:
    // These wait for the turn. The second throws if it is cancelled first.
    explicit Turn(Turns& turns);
    Turn(Turns& turns, const Cancelled& cancelled);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

    // Goes to the end of the queue, and waits for the next turn.
    void yield();

   private:
    Turns& turns_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable moved_;
  // The first has the turn.
  std::list<const Turn*> queue_;
};

}  // namespace vklife::python
