#include "app/ui/widgets/theme.hpp"

#include <initializer_list>

namespace vklife {
namespace {

void setColors(ImGuiStyle& style) {
  const auto set = [&](ImU32 value, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(value);
  };
  set(color::kText, {ImGuiCol_Text});
  set(color::kMuted, {ImGuiCol_TextDisabled});
  set(IM_COL32(23, 24, 34, 255), {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TitleBg});
  set(IM_COL32(31, 32, 46, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(IM_COL32(40, 42, 59, 255), {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(IM_COL32(55, 57, 80, 255),
      {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
       ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip});
  set(IM_COL32(88, 66, 168, 255),
      {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
       ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram, ImGuiCol_ResizeGripHovered});
  set(color::kAccent,
      {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_ResizeGripActive, ImGuiCol_NavHighlight});
  set(color::kRule,
      {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
  set(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
}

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
  setColors(style);
}

ImFont* codeFont() { return ImGui::GetIO().Fonts->Fonts.back(); }

}  // namespace vklife
