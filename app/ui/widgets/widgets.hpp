#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "app/ui/widgets/theme.hpp"

// Small pieces that the panels share. They show any script, and never take text for a format or an ID.
namespace vklife::widget {

void text(std::string_view words, ImU32 tint = color::kText);
void wrapped(std::string_view words, ImU32 tint = color::kMuted);
// For the last item, once the pointer has rested on it.
void tooltip(std::string_view words, std::string_view shortcut = {});

void heading(const char* title);
// Starts a row: the label on the left, and the next control filling the rest.
void label(const char* name);
// A row of a label and a value.
void fact(const char* name, std::string_view value, std::string_view explanation);

// A button that is lit while `on`.
bool toggle(const char* caption, bool on, ImVec2 size = {});
// The width of one of `count` controls that share what is left of the row.
float shareOfRow(int count);
// One line of a list or menu.
bool choice(std::string_view words, bool selected, ImGuiSelectableFlags flags = 0);

// One line of text to edit, which shows the hint while it is empty. Returns what ImGui::InputText does.
bool textBox(const char* id, std::string& words, const char* hint, ImGuiInputTextFlags flags = 0);
// Several lines, as wide as what is left of the row. Returns whether they changed.
bool textArea(const char* id, std::string& words, float height);
// Either Enter key, in this frame.
bool enterPressed();
// Whether ImGui has yet to reach an Enter. Newer versions take fast typing a key to a frame.
bool enterDelayed();

// A dialog in the middle of the window, this many ems wide. It is open for as long as this is called.
void modal(const char* title, float width, const std::function<void()>& contents);
// Menus and drop-down lists, but no dialog.
void closeMenus();

// With an ellipsis in place of what does not fit the width.
std::string shortened(std::string_view words, float width);
// Such as "1,234,567".
std::string grouped(std::uint64_t number);
// Such as "1 cell" or "1,234 cells".
inline std::string cellCount(std::uint64_t cells) {
  return grouped(cells) + (cells == 1 ? " cell" : " cells");
}

// Greys out and disables the controls made while it lives.
class DisabledIf {
 public:
  explicit DisabledIf(bool disabled) { ImGui::BeginDisabled(disabled); }
  DisabledIf(const DisabledIf&) = delete;
  DisabledIf& operator=(const DisabledIf&) = delete;
  ~DisabledIf() { ImGui::EndDisabled(); }
};

}  // namespace vklife::widget
