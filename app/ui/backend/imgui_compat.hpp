#pragma once

// Hides the differences of Dear ImGui 1.86 to 1.92 from the panels; gui.cpp and fonts.cpp hide the rest.

#include <imgui.h>

// Input is a queue of events, with keys under ImGui's own codes.
#define VKLIFE_IMGUI_QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)
// Glyphs are drawn when first used, at the display's density, and the backend keeps their texture.
#define VKLIFE_IMGUI_GROWS_ATLAS (IMGUI_VERSION_NUM >= 19200)

namespace vklife {

#if VKLIFE_IMGUI_QUEUES_INPUT
constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeypadEnter;
inline bool keyPressed(ImGuiKey key, bool repeats = true) { return ImGui::IsKeyPressed(key, repeats); }
#else
constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeyPadEnter;
inline bool keyPressed(ImGuiKey key, bool repeats = true) {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
}
#endif

}  // namespace vklife
