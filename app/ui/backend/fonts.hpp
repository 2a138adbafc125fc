#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "app/ui/backend/imgui_compat.hpp"
#include "sim/os/system_fonts.hpp"

namespace vklife {

// What ImGui's atlas holds: the built-in fonts, and the characters that they lack, borrowed from the system's
// fonts as text comes to need them. Characters are drawn singly and from left to right, with no shaping.
class Fonts {
 public:
  // Returns the object whose fill() was last called in ImGui's context.
  static Fonts& current();

  // Replaces the atlas's fonts, between frames. `scale` is in pixels per point, and the unit is ImGui's.
  void fill(float scale, float pixelsPerUnit);
  // Call this for text that is about to be drawn in the current font.
  void need(std::string_view text);
  // Returns whether a needed glyph will be missing until the next fill().
  bool incomplete() const { return incomplete_; }

 private:
  void borrow(ImFontAtlas& atlas);

  SystemFonts system_;
  float scale_ = 0;
  bool incomplete_ = false;
#if !VKLIFE_IMGUI_GROWS_ATLAS
  // The key is the font's index in the atlas and the character. The value is empty if no font has it.
  std::map<std::pair<int, ImWchar>, std::optional<Glyph>> borrowed_;
  int borrowedPixels_ = 0;
#endif
};

}  // namespace vklife
