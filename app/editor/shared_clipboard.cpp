#include "app/editor/shared_clipboard.hpp"

#include <fmt/format.h>

#include "sim/base/wording.hpp"

namespace vklife {
namespace {

struct Copy {
  std::string text;
  std::string notice;
};

Copy copyOf(const Clip& clip) {
  const std::string cells = counted(clip.cells.population(), "cell");
  if (std::optional<std::string> rle = clipboardTextOf(clip))
    return {std::move(*rle), fmt::format("Copied {} as RLE.", cells)};
  return {fmt::format("vklife holds {}, too many for the clipboard.", cells),
          fmt::format("Copied {}. They are too many for the clipboard, so only this window can paste them.",
                      cells)};
}

}  // namespace

void SharedClipboard::take(Tab& tab, bool clears) {
  const auto promise = std::make_shared<std::promise<std::shared_ptr<const Clip>>>();
  const auto pending = std::make_shared<const PendingClip>(promise->get_future());
  underWay_ = pending;
  const auto work = [promise, clears](Session& session) {
    const auto clip = std::make_shared<const Clip>(session.canvas().copy());
    promise->set_value(clip);
    Copy copy = copyOf(*clip);
    if (clears) session.canvas().clearInside();
    return copy;
  };
  tab.runner().ask(work, [this, &tab, pending, number = ++lastAsked_](std::optional<Copy> copy) {
    if (underWay_.lock() == pending) underWay_.reset();
    if (!copy || number < lastKept_) return;
    lastKept_ = number;
    copied_ = pending->get();
    copiedText_ = std::move(copy->text);
    system_.set(copiedText_);
    // The user is told only now, since until now another program could not have pasted it.
    tab.tell({Message::Kind::Notice, std::move(copy->notice)});
  });
}

SharedClipboard::Source SharedClipboard::ownCopy() const {
  if (const std::shared_ptr<const PendingClip> pending = underWay_.lock()) {
    return [clip = *pending](const ProgressCallback& onProgress) -> std::shared_ptr<const Clip> {
      // The copy may be waiting for a long job in another tab.
      while (clip.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (!onProgress(0)) return nullptr;
      }
      try {
        return clip.get();
      } catch (const std::future_error&) {
        return nullptr;
      }
    };
  }
  if (!copied_ || text() != copiedText_) return {};
  return [clip = copied_](const ProgressCallback& /*onProgress*/) { return clip; };
}

}  // namespace vklife
