#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/file_commands.hpp"

namespace vklife {

struct Clipboard {
  std::function<std::string()> get;
  std::function<void(const std::string&)> set;
};

// The cells that a tool would change, which are drawn over the grid.
struct Preview {
  std::vector<Rect> cells;
  Rect outline;
};

// Copying, and the paste that floats under the pointer until it is put down.
class Paster {
 public:
  Paster(Tab& tab, FileCommands& files, Clipboard clipboard)
      : tab_(tab), files_(files), clipboard_(std::move(clipboard)) {}

  void copy() { take(false); }
  void cut() { take(true); }
  void paste();
  void openClipboard();
  // Floats what `load` gives. `load` runs on the runner's thread.
  void stamp(const std::function<Loaded()>& load);

  bool floating() const { return floating_.has_value(); }
  PasteMode& mode() { return mode_; }
  void orient(const Orientation& next);
  Preview previewAt(Point middle) const;
  // With `again`, another copy keeps floating.
  void putDown(Point middle, bool again);
  void cancel() { floating_.reset(); }

 private:
  // Only the runner's thread looks inside, so a paste can be turned and put down before it has been read.
  using Slot = std::shared_ptr<std::optional<Clip>>;
  struct Floating {
    Slot slot;
    Orientation orientation{};
    Preview sketch{};
  };

  void take(bool clears);
  void adoptRule(const std::string& text);
  void beginFloating(const Slot& slot, const std::function<Loaded()>& load);

  Tab& tab_;
  FileCommands& files_;
  Clipboard clipboard_;
  PasteMode mode_ = PasteMode::Or;
  std::optional<Floating> floating_;
  // The last copy is kept, with its margins, beside the text that stands for it on the clipboard.
  Slot copied_;
  std::string copiedText_;
  int copiesUnderWay_ = 0;
};

}  // namespace vklife
