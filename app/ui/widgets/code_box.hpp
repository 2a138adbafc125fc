#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/ui/widgets/theme.hpp"
#include "sim/lab/line_diff.hpp"

namespace vklife {

// A box for editing GLSL, with line numbers and coloured syntax.
class CodeBox {
 public:
  // These are messages by line number, counted from 1.
  using Notes = std::map<int, std::string>;

  // The box fills the row. Each text needs an `id` of its own. Returns whether the text changed.
  bool draw(const char* id, std::string& code, float height, const Notes& errors);
  void scrollTo(int line) { soughtLine_ = line; }
  // Call this when other code has replaced the text, which the box would otherwise write back.
  static void letGo();

 private:
  static int noteEditing(ImGuiInputTextCallbackData* editing);
  void drawCaret(std::string_view code, ImVec2 origin, float gutter);

  // These are in bytes.
  int caret_ = 0;
  int length_ = 0;
  bool caretMoved_ = false;
  std::optional<int> soughtLine_;
};

// Shows the lines in a box that fills the row. With `jumps`, it scrolls to the first change after the
// heading.
void drawDiff(std::span<const DiffLine> lines, float height, bool jumps);

}  // namespace vklife
