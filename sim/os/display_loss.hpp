#pragma once

#include <functional>

namespace vklife {

// While it lives, `lastWords` is called if the connection to the X server breaks. Xlib cannot go on from
// that, so the program then ends with the status that `lastWords` returns.
class DisplayLossHandler {
 public:
  explicit DisplayLossHandler(std::function<int()> lastWords);
  DisplayLossHandler(const DisplayLossHandler&) = delete;
  DisplayLossHandler& operator=(const DisplayLossHandler&) = delete;
  ~DisplayLossHandler();
};

}  // namespace vklife
