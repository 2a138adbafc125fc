#include "app/editor/paster.hpp"

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"

namespace vklife {
namespace {

// What the clipboard is to hold, and what the user is to hear.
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

void Paster::take(bool clears) {
  const Slot slot = std::make_shared<std::optional<Clip>>();
  const Slot earlier = std::exchange(copied_, slot);
  const auto copy = std::make_shared<std::optional<Copy>>();
  ++copiesUnderWay_;
  workspace_.post([slot, copy, clears](Session& session) {
    *copy = copyOf(slot->emplace(session.editing.copy()));
    if (clears) session.editing.clearInside();
  });
  workspace_.afterwards([this, slot, earlier, copy] {
    --copiesUnderWay_;
    if (std::optional<Copy>& made = *copy) {
      copiedText_ = std::move(made->text);
      clipboard_.set(copiedText_);
      // Only now would another program paste it.
      workspace_.tell({Message::Kind::Notice, std::move(made->notice)});
    } else if (copied_ == slot) {
      copied_ = earlier;
    }
  });
}

void Paster::beginFloating(const Slot& slot, const std::function<Clip()>& fill) {
  floating_ = Floating{slot};
  const auto sketch = std::make_shared<std::optional<Preview>>();
  workspace_.post([slot, fill, sketch](Session& /*session*/) {
    if (fill) *slot = fill();
    if (const std::optional<Clip>& clip = *slot) *sketch = {sketchOf(clip->cells), clip->box};
  });
  workspace_.afterwards([this, slot, sketch] {
    if (!floating_ || floating_->slot != slot) return;
    if (std::optional<Preview>& made = *sketch) {
      floating_->sketch = std::move(*made);
    } else {
      floating_.reset();
    }
  });
}

void Paster::paste() {
  const std::string text = copiesUnderWay_ > 0 ? "" : clipboard_.get();
  if (copied_ && (copiesUnderWay_ > 0 || text == copiedText_)) {
    beginFloating(copied_, {});
  } else {
    stamp([text] { return readClipboardText(text); });
  }
}

void Paster::stamp(std::function<Loaded()> load) {
  beginFloating(std::make_shared<std::optional<Clip>>(), [this, load = std::move(load)] {
    Loaded loaded = load();
    for (std::string& notice : loaded.notices) workspace_.notify(std::move(notice));
    return clipOf(std::move(loaded.document));
  });
}

void Paster::openClipboard() {
  if (copiesUnderWay_ > 0) {
    workspace_.afterwards([this] { openClipboard(); });
    return;
  }
  workspace_.open([text = clipboard_.get()] { return readClipboardText(text); }, std::nullopt);
}

void Paster::orient(const Orientation& next) {
  if (floating_) floating_->orientation = floating_->orientation.then(next);
}

Preview Paster::previewAt(Point middle) const {
  if (!floating_) return {};
  const Placing placing = Placing::centeredOn(floating_->sketch.outline, floating_->orientation, middle);
  Preview preview{floating_->sketch.cells, placing.target()};
  for (Rect& block : preview.cells) block = placing.appliedTo(block);
  return preview;
}

void Paster::putDown(Point middle, bool again) {
  if (!floating_) return;
  workspace_.post([this, slot = floating_->slot, orientation = floating_->orientation, middle,
                   mode = mode_](Session& session) {
    if (const std::optional<Clip>& clip = *slot)
      workspace_.notify(session.editing.paste(*clip, orientation, middle, mode));
  });
  if (!again) floating_.reset();
}

}  // namespace vklife
