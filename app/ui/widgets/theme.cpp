#include "app/ui/widgets/theme.hpp"

#include <initializer_list>

namespace vklife {
namespace {

constexpr ThemeColors kDark{
    .accent = IM_COL32(150, 110, 255, 255),
    .text = IM_COL32(226, 228, 238, 255),
    .muted = IM_COL32(140, 144, 166, 255),
    .error = IM_COL32(255, 122, 122, 255),
    .comment = IM_COL32(122, 168, 132, 255),
    .well = IM_COL32(14, 15, 22, 255),
    .rule = IM_COL32(48, 50, 68, 255),
    .series = {IM_COL32(255, 166, 61, 255), IM_COL32(160, 126, 255, 255), IM_COL32(72, 200, 216, 255)},
    .window = IM_COL32(23, 24, 34, 255),
    .popup = IM_COL32(31, 32, 46, 255),
    .control = IM_COL32(40, 42, 59, 255),
    .hovered = IM_COL32(55, 57, 80, 255),
    .chosen = IM_COL32(88, 66, 168, 255)};

constexpr ThemeColors kLight{
    .accent = IM_COL32(92, 58, 196, 255),
    .text = IM_COL32(28, 30, 44, 255),
    .muted = IM_COL32(98, 100, 116, 255),
    .error = IM_COL32(184, 32, 40, 255),
    .comment = IM_COL32(44, 112, 62, 255),
    .well = IM_COL32(253, 252, 249, 255),
    .rule = IM_COL32(204, 202, 198, 255),
    .series = {IM_COL32(200, 104, 0, 255), IM_COL32(112, 76, 214, 255), IM_COL32(0, 128, 148, 255)},
    .window = IM_COL32(241, 239, 234, 255),
    .popup = IM_COL32(249, 248, 244, 255),
    .control = IM_COL32(223, 221, 217, 255),
    .hovered = IM_COL32(207, 205, 206, 255),
    .chosen = IM_COL32(196, 182, 244, 255)};

}  // namespace

void applyTheme(float unitsPerPoint) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {6, 4};
  style.WindowRounding = style.PopupRounding = 7;
  style.FrameRounding = style.TabRounding = style.ChildRounding = 5;
  style.GrabRounding = 4;
  style.ScrollbarSize = 11;
  style.DisabledAlpha = 0.45F;
  style.ScaleAllSizes(unitsPerPoint);
}

void useLightTheme(bool light) {
  const ThemeColors& theme = light ? kLight : kDark;
  const auto set = [](ImU32 value, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) ImGui::GetStyle().Colors[use] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(theme.text, {ImGuiCol_Text});
  set(theme.muted, {ImGuiCol_TextDisabled});
  set(theme.window, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TitleBg});
  set(theme.popup, {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(theme.control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(theme.hovered,
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
       ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip});
  set(theme.chosen,
      {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
       ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram, ImGuiCol_ResizeGripHovered});
  set(theme.accent,
      {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_ResizeGripActive, ImGuiCol_NavHighlight});
  set(theme.rule,
      {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
  set(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
}

// The style is the one record of which theme is in use.
const ThemeColors& colors() { return ImGui::GetStyle().Colors[ImGuiCol_MenuBarBg].x > 0.5F ? kLight : kDark; }

ImFont* codeFont() { return ImGui::GetIO().Fonts->Fonts.back(); }

}  // namespace vklife
