#include "app/editor/paster.hpp"

#include <sstream>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"
#include "sim/rules/rule_file.hpp"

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

void Paster::take(bool clears) {
  const Slot slot = std::make_shared<std::optional<Clip>>();
  const Slot earlier = std::exchange(copied_, slot);
  ++copiesUnderWay_;
  const auto work = [slot, clears](Session& session) {
    Copy copy = copyOf(slot->emplace(session.canvas().copy()));
    if (clears) session.canvas().clearInside();
    return copy;
  };
  tab_.runner().ask(work, [this, slot, earlier](std::optional<Copy> copy) {
    --copiesUnderWay_;
    if (copy) {
      copiedText_ = std::move(copy->text);
      clipboard_.set(copiedText_);
      // The user is told only now, since until now another program could not have pasted it.
      tab_.tell({Message::Kind::Notice, std::move(copy->notice)});
    } else if (copied_ == slot) {
      copied_ = earlier;
    }
  });
}

// With no `load`, the slot is filled by an earlier copy, unless that failed.
void Paster::beginFloating(const Slot& slot, const std::function<Loaded()>& load) {
  floating_ = Floating{slot};
  const auto work = [slot, load](Session& session) {
    std::optional<Clip>& clip = *slot;
    if (load) {
      Loaded loaded = load();
      for (std::string& notice : loaded.notices) session.notify(std::move(notice));
      clip = clipOf(loaded.document);
    }
    return clip ? Preview{sketchOf(clip->cells), clip->box} : Preview{};
  };
  tab_.runner().ask(work, [this, slot](const std::optional<Preview>& sketch) {
    if (!floating_ || floating_->slot != slot) return;
    floating_->sketch = sketch.value_or(Preview{});
    if (floating_->sketch.outline.empty()) floating_.reset();
  });
}

void Paster::paste() {
  const std::string text = copiesUnderWay_ > 0 ? "" : clipboard_.get();
  if (copied_ && (copiesUnderWay_ > 0 || text == copiedText_)) {
    beginFloating(copied_, {});
  } else if (nameInRuleFile(text)) {
    adoptRule(text);
  } else {
    stamp([text, rules = tab_.ruleSearch()] { return readClipboardText(text, rules); });
  }
}

void Paster::stamp(const std::function<Loaded()>& load) {
  beginFloating(std::make_shared<std::optional<Clip>>(), load);
}

void Paster::openClipboard() {
  if (copiesUnderWay_ > 0) {
    tab_.runner().afterwards([this] { openClipboard(); });
    return;
  }
  const std::string text = clipboard_.get();
  if (nameInRuleFile(text)) return adoptRule(text);
  files_.open([text, rules = tab_.ruleSearch()] { return readClipboardText(text, rules); }, std::nullopt);
}

void Paster::adoptRule(const std::string& text) {
  tab_.runner().ask([text](Session& session) {
    std::istringstream stream(text);
    adoptRuleFile(session, readRuleText(stream, "the clipboard"), "the clipboard");
  });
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
  tab_.runner().ask(
      [slot = floating_->slot, orientation = floating_->orientation, middle, mode = mode_](Session& session) {
        if (const std::optional<Clip>& clip = *slot)
          session.notify(session.canvas().paste(*clip, orientation, middle, mode));
      });
  if (!again) floating_.reset();
}

}  // namespace vklife
