#include "sim/os/display_loss.hpp"

#include <cstdlib>
#include <utility>

#ifndef __APPLE__
#include <X11/Xlib.h>
#endif

namespace vklife {

class DisplayLossHandler::Listener {
 public:
#ifdef __APPLE__
  explicit Listener(const std::function<int()>& /*lastWords*/) {}
#else
  explicit Listener(std::function<int()> lastWords) {
    lastWordsToSay() = std::move(lastWords);
    XSetIOErrorHandler([](Display* /*display*/) -> int { std::_Exit(lastWordsToSay()()); });
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { XSetIOErrorHandler(nullptr); }

 private:
  // Xlib passes its handler no context.
  static std::function<int()>& lastWordsToSay() {
    static std::function<int()> only;
    return only;
  }
#endif
};

DisplayLossHandler::DisplayLossHandler(std::function<int()> lastWords)
    : listener_(std::make_unique<Listener>(std::move(lastWords))) {}

DisplayLossHandler::~DisplayLossHandler() = default;

}  // namespace vklife
