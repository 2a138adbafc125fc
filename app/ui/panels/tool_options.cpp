#include "app/ui/panels/tool_options.hpp"

#include <fmt/format.h>

#include "app/ui/panels/bars.hpp"
#include "app/ui/panels/state_palette.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/session/stroke.hpp"

namespace vklife {
namespace {

void caption(std::string_view words) {
  ImGui::AlignTextToFramePadding();
  widget::text(words, color::kMuted);
  ImGui::SameLine();
}

void drawOrientations(const Actions& actions) {
  actionButton(actions, icon::kRotateLeft, ActionId::RotateAnticlockwise);
  actionButton(actions, icon::kRotateRight, ActionId::RotateClockwise);
  actionButton(actions, icon::kFlipAcross, ActionId::FlipAcross);
  actionButton(actions, icon::kFlipDown, ActionId::FlipDown);
}

void drawPasteOptions(Paster& paster, const Actions& actions) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kModes{
      {{"Or", "Adds the pattern's cells to those that are there"},
       {"Copy", "Replaces all that is under the pattern's box"},
       {"Xor", "A cell that lands on a live one kills it"}}};
  caption("Click to paste");
  drawOrientations(actions);
  ImGui::SameLine();
  for (std::size_t index = 0; index < kModes.size(); ++index) {
    const auto mode = static_cast<PasteMode>(index);
    if (widget::toggle(kModes[index].first, paster.mode() == mode)) paster.mode() = mode;
    widget::tooltip(kModes[index].second, "M");
    ImGui::SameLine(0, em(0.2F));
  }
}

void drawSelectionOptions(const Rect& selection, const Actions& actions) {
  actionButton(actions, icon::kCut, ActionId::Cut);
  actionButton(actions, icon::kCopy, ActionId::Copy);
  actionButton(actions, icon::kErase, ActionId::ClearInside);
  ImGui::SameLine();
  drawOrientations(actions);
  ImGui::SameLine();
  actionButton(actions, icon::kShrink, ActionId::ShrinkSelection);
  actionButton(actions, icon::kIdentify, ActionId::Identify);
  ImGui::SameLine();
  caption(fmt::format("{} x {} selected", selection.width, selection.height));
}

}  // namespace

bool hasToolOptions(AppState& app) {
  Tools& tools = app.tools;
  return tools.paster().floating() || !tools.selection().empty() || tools.hasBrush() ||
         tools.tool() == Tool::Select || tools.tool() == Tool::Pick;
}

void drawToolOptions(AppState& app, const Actions& actions) {
  Tools& tools = app.tools;
  const Rect selection = tools.selection();
  if (tools.paster().floating()) {
    drawPasteOptions(tools.paster(), actions);
  } else {
    if (tools.hasBrush()) {
      caption("Brush");
      ImGui::SetNextItemWidth(em(8));
      ImGui::SliderInt("##brush", &tools.brushSize(), 1, kLargestBrush,
                       tools.brushSize() == 1 ? "1 cell" : "%d cells",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
      widget::tooltip("The width of a stroke", ",  .");
      ImGui::SameLine();
    }
    if (tools.tool() == Tool::Pick) caption("Click a cell to draw with its state.");
    if ((tools.tool() == Tool::Draw || tools.tool() == Tool::Line) &&
        app.workspace.tab.frame().rule.states() > 2) {
      drawStatePalette(app, actions);
      if (!selection.empty()) ImGui::NewLine();
    }
    if (!selection.empty()) drawSelectionOptions(selection, actions);
    if (selection.empty() && tools.tool() == Tool::Select)
      caption("Drag to select; then drag the selection to move it.");
  }
  if (!tools.paster().floating() && selection.empty()) return;
  const char* dismissal = tools.paster().floating() ? "Cancel the paste" : "Deselect";
  if (ImGui::Button(icon::kClose, {em(2.1F), 0})) tools.cancel();
  widget::tooltip(dismissal, "Esc");
}

}  // namespace vklife
