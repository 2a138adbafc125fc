#include "app/ui/panels/tab_strip.hpp"

#include <algorithm>
#include <cmath>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

constexpr float kWidestTab = 11;

enum class TabClick : std::uint8_t { None, Show, Close };

TabClick drawTab(const Tab& tab, float width, bool inFront) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 end(low.x + width, low.y + ImGui::GetFrameHeight());
  const bool clicked = ImGui::InvisibleButton("##tab", {width, end.y - low.y});
  const bool hovered = ImGui::IsItemHovered();
  const std::optional<std::filesystem::path>& file = tab.status().file;
  widget::tooltip(file ? printable(textOf(*file)) : tab.documentName());

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImU32 fill = inFront ? colors().chosen : (hovered ? colors().hovered : colors().control);
  canvas.AddRectFilled({low.x, low.y + em(0.12F)}, end, fill, ImGui::GetStyle().TabRounding);
  // A narrow tab has no cross, so that a click meant to show it cannot close it.
  const float cross = width > em(5) ? em(1.4F) : 0;
  const bool overCross = hovered && ImGui::GetIO().MousePos.x >= end.x - cross;
  const float top = low.y + ImGui::GetStyle().FramePadding.y + em(0.05F);
  const std::string name = (tab.status().modified ? "*" : "") + tab.documentName();
  canvas.PushClipRect(low, end, true);
  widget::textAt({low.x + em(0.5F), top}, widget::shortened(name, width - cross - em(0.6F)),
                 inFront ? colors().text : colors().muted);
  if (cross > 0 && (inFront || hovered))
    widget::textAt({end.x - em(1.2F), top}, icon::kClose, overCross ? colors().text : colors().muted);
  canvas.PopClipRect();

  if ((clicked && overCross) || (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Middle)))
    return TabClick::Close;
  return clicked ? TabClick::Show : TabClick::None;
}

}  // namespace

void drawTabStrip(AppState& app, const Actions& actions) {
  TabList& tabs = app.workspace.tabs;
  const float gap = std::round(em(0.15F));
  ImGui::SameLine(0, em(1));
  const float room = ImGui::GetContentRegionAvail().x - em(2.5F);
  const float width =
      std::floor(std::clamp(room / static_cast<float>(tabs.all().size()) - gap, em(0.5F), em(kWidestTab)));
  for (const std::unique_ptr<OpenDocument>& document : tabs.all()) {
    ImGui::PushID(static_cast<int>(document->id));
    const TabClick click = drawTab(document->tab, width, document.get() == &tabs.front());
    ImGui::PopID();
    ImGui::SameLine(0, gap);
    if (click == TabClick::Close) tabs.close(*document);
    if (click != TabClick::Show) continue;
    tabs.show(*document);
    app.page = Page::Grid;
  }
  const Action& add = actionOf(actions, ActionId::New);
  ImGui::PushStyleColor(ImGuiCol_Button, 0U);
  if (ImGui::Button(icon::kPlus)) add.perform();
  ImGui::PopStyleColor();
  widget::tooltip("A new tab, with an empty plane to draw on", add.shortcut());
}

}  // namespace vklife
