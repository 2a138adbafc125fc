#include "app/editor/toasts.hpp"

namespace vklife {
namespace {

constexpr std::size_t kMostShown = 4;
constexpr double kCharactersPerSecond = 18;

}  // namespace

void Toasts::add(const Message& message, double now) {
  std::erase_if(shown_, [&](const Toast& toast) { return toast.message.text == message.text; });
  if (shown_.size() == kMostShown) shown_.pop_front();
  const double toNotice = message.kind == Message::Kind::Notice ? 2 : 8;
  shown_.push_back(
      {message, now + toNotice + static_cast<double>(message.text.size()) / kCharactersPerSecond});
}

bool Toasts::expire(double now) {
  return std::erase_if(shown_, [&](const Toast& toast) { return toast.until <= now; }) > 0;
}

}  // namespace vklife
