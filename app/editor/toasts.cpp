#include "app/editor/toasts.hpp"

namespace vklife {
namespace {

constexpr std::size_t kMostShown = 4;
constexpr double kCharactersPerSecond = 18;

}  // namespace

void Toasts::tell(const Message& message) {
  if (listener_) listener_(message);
  std::erase_if(shown_, [&](const Toast& toast) { return toast.message.text == message.text; });
  if (shown_.size() == kMostShown) shown_.pop_front();
  const double toNotice = message.kind == Message::Kind::Notice ? 2 : 8;
  shown_.push_back({message, clock_.seconds() + toNotice +
                                 static_cast<double>(message.text.size()) / kCharactersPerSecond});
}

bool Toasts::expire() {
  return std::erase_if(shown_, [&](const Toast& toast) { return toast.until <= clock_.seconds(); }) > 0;
}

}  // namespace vklife
