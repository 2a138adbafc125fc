#pragma once

#include <deque>

#include "sim/session/runner.hpp"

namespace vklife {

// Messages that show for long enough to be read. Times are seconds on any steady clock.
class Toasts {
 public:
  struct Toast {
    Message message;
    double until = 0;
  };

  void add(const Message& message, double now);
  // Returns whether any went.
  bool expire(double now);
  void clear() { shown_.clear(); }
  const std::deque<Toast>& shown() const { return shown_; }

 private:
  std::deque<Toast> shown_;
};

}  // namespace vklife
