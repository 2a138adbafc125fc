#include "app/ui/panels/tool_options.hpp"

#include <fmt/format.h>

#include "app/ui/panels/bars.hpp"
#include "app/ui/panels/state_palette.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/session/stroke.hpp"

namespace vklife {
namespace {

void caption(std::string_view words, ImU32 tint = colors().muted) {
  ImGui::AlignTextToFramePadding();
  const std::string shown = widget::shortened(words, ImGui::GetContentRegionAvail().x);
  widget::text(shown, tint);
  if (shown != words) widget::tooltip(words);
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
  drawOrientations(actions);
  actionButton(actions, icon::kStep, ActionId::AdvanceInside);
  ImGui::SameLine();
  for (std::size_t index = 0; index < kModes.size(); ++index) {
    const auto mode = static_cast<PasteMode>(index);
    if (widget::toggle(kModes[index].first, paster.mode() == mode)) paster.mode() = mode;
    widget::tooltip(kModes[index].second, "M");
    ImGui::SameLine(0, em(0.2F));
  }
  ImGui::SameLine();
  caption("Click to paste. Space steps it, and Shift with an arrow nudges it.");
}

void drawSelectionButtons(const Actions& actions) {
  for (const auto& [glyph, id] : {std::pair{icon::kCut, ActionId::Cut},
                                  {icon::kCopy, ActionId::Copy},
                                  {icon::kErase, ActionId::ClearInside},
                                  {icon::kInvert, ActionId::Invert}})
    actionButton(actions, glyph, id);
  ImGui::SameLine();
  drawOrientations(actions);
  ImGui::SameLine();
  for (const auto& [glyph, id] : {std::pair{icon::kStep, ActionId::AdvanceInside},
                                  {icon::kShrink, ActionId::ShrinkSelection},
                                  {icon::kIdentify, ActionId::Identify}})
    actionButton(actions, glyph, id);
  ImGui::SameLine();
}

void drawSelectionOptions(const Workspace& workspace, const Actions& actions) {
  // The buttons are left out if there is no room, since the Selection menu has them all.
  if (ImGui::GetContentRegionAvail().x > em(34)) drawSelectionButtons(actions);
  const Rect selection = workspace.tools().selection();
  const bool counted = selection == workspace.tab().status().selection;
  caption(fmt::format("{} x {}{}", grouped(selection.width), grouped(selection.height),
                      counted ? ", " + widget::cellCount(workspace.tab().frame().selectedPopulation) : ""));
}

void drawAdvice(const Workspace& workspace) {
  const std::vector<std::string>& comments = workspace.tab().status().context->metadata.comments;
  const Tool tool = workspace.tools().tool();
  if (tool == Tool::Pick) return caption("Click a cell to draw with its state.");
  if (tool == Tool::Select) return caption("Drag to select; then drag the selection to move it.");
  if (tool == Tool::Fill) return caption("Click inside a closed area or the selection to fill it.");
  if (tool != Tool::Seed && tool != Tool::Pan) return;
  if (workspace.tab().status().playing && !comments.empty()) return caption(comments.front(), colors().text);
  caption(tool == Tool::Pan ? "Drag to pan, and turn the wheel to zoom."
                            : "Click to bring cells to life. Enter runs and pauses, the wheel zooms, and the "
                              "right button pans.");
}

}  // namespace

void drawToolOptions(AppState& app, const Actions& actions) {
  Tools& tools = app.workspace.tools();
  const bool floating = tools.paster().floating();
  const bool selected = !tools.selection().empty();
  if (floating || selected) {
    if (ImGui::Button(icon::kClose, {em(2.1F), 0})) tools.cancel();
    widget::tooltip(floating ? "Cancel the paste" : "Deselect", "Esc");
    ImGui::SameLine();
  }
  if (floating) return drawPasteOptions(tools.paster(), actions);
  if (tools.hasBrush()) {
    caption("Brush");
    ImGui::SetNextItemWidth(em(6));
    widget::slider("##brush", tools.brushSize(), 1, kLargestBrush,
                   tools.brushSize() == 1 ? "1 cell" : "%d cells", ImGuiSliderFlags_Logarithmic);
    widget::tooltip("The width of a stroke", ",  .");
    ImGui::SameLine();
  }
  const bool inks = tools.tool() == Tool::Draw || tools.tool() == Tool::Line || tools.tool() == Tool::Fill;
  if (inks && app.workspace.tab().frame().rule.states() > 2) drawStatePalette(app, actions);
  selected ? drawSelectionOptions(app.workspace, actions) : drawAdvice(app.workspace);
}

}  // namespace vklife
