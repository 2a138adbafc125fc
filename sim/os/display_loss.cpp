#include "sim/os/display_loss.hpp"

#include <cstdlib>
#include <utility>

#include <X11/Xlib.h>

namespace vklife {
namespace {

// Xlib passes its handler no context.
std::function<int()>& lastWordsToSay() {
  static std::function<int()> only;
  return only;
}

}  // namespace

DisplayLossHandler::DisplayLossHandler(std::function<int()> lastWords) {
  lastWordsToSay() = std::move(lastWords);
  XSetIOErrorHandler([](Display* /*display*/) -> int { std::_Exit(lastWordsToSay()()); });
}

DisplayLossHandler::~DisplayLossHandler() { XSetIOErrorHandler(nullptr); }

}  // namespace vklife
