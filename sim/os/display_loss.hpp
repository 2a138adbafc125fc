#pragma once

#include <functional>
#include <memory>

namespace vklife {

// While it lives, `lastWords` is called if the desktop goes away: when the connection to the X server breaks,
// or when Windows logs off or shuts down. The program then ends with the status that `lastWords` returns. It
// belongs on the window's thread. macOS asks the window to close instead.
class DisplayLossHandler {
 public:
  explicit DisplayLossHandler(std::function<int()> lastWords);
  ~DisplayLossHandler();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace vklife
