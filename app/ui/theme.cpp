#include "app/ui/theme.hpp"

#include <cmath>
#include <initializer_list>

#include "assets/embedded.hpp"

namespace vklife {
namespace {

constexpr float kTextPoints = 16;
constexpr float kIconPoints = 14;
// ImGui's own font is drawn for this size.
constexpr float kCodePoints = 13;

// Latin, Greek, Cyrillic, punctuation and arrows.
constexpr std::array<ImWchar, 11> kTextRanges{0x20,   0x24f,  0x370,  0x52f,  0x1e00, 0x1eff,
                                              0x2010, 0x205e, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> kIconRanges{0xf000, 0xf2e0, 0};

void addFont(const embedded::File& file, float pixels, ImFontConfig config, const ImWchar* ranges) {
  config.FontDataOwnedByAtlas = false;
  // ImGui only reads the bytes.
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.bytes.data()),
                                             static_cast<int>(file.bytes.size()), std::round(pixels), &config,
                                             ranges);
}

void loadFonts(float scale) {
  addFont(embedded::fonts()[0], kTextPoints * scale, {}, kTextRanges.data());
  ImFontConfig icons;
  icons.MergeMode = true;
  icons.GlyphMinAdvanceX = kTextPoints * scale;
  addFont(embedded::fonts()[1], kIconPoints * scale, icons, kIconRanges.data());
  ImFontConfig code;
  code.SizePixels = std::round(kCodePoints * scale);
  code.PixelSnapH = true;
  code.OversampleH = 1;
  ImGui::GetIO().Fonts->AddFontDefault(&code);
}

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

void applyTheme(float scale, float pixelsPerUnit) {
  loadFonts(scale);
  ImGui::GetIO().FontGlobalScale = 1 / pixelsPerUnit;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {6, 4};
  style.WindowRounding = style.PopupRounding = 7;
  style.FrameRounding = style.TabRounding = style.ChildRounding = 5;
  style.GrabRounding = 4;
  style.ScrollbarSize = 11;
  style.DisabledAlpha = 0.45F;
  style.ScaleAllSizes(scale / pixelsPerUnit);
  setColors(style);
}

ImFont* codeFont() { return ImGui::GetIO().Fonts->Fonts.back(); }

}  // namespace vklife
