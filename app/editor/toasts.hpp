#pragma once

#include <deque>
#include <functional>

#include "sim/session/runner.hpp"

namespace vklife {

// Messages that show for long enough to be read.
class Toasts {
 public:
  struct Toast {
    Message message;
    double until = 0;
  };

  using Listener = std::function<void(const Message&)>;

  // The listener hears each message that is shown.
  explicit Toasts(Listener listener) : listener_(std::move(listener)) {}

  void tell(const Message& message);
  // Returns whether any toast expired.
  bool expire();
  void clear() { shown_.clear(); }
  const std::deque<Toast>& shown() const { return shown_; }

 private:
  Stopwatch clock_;
  std::deque<Toast> shown_;
  Listener listener_;
};

}  // namespace vklife
