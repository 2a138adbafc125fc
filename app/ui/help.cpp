#include "app/ui/help.hpp"

#include "app/ui/widgets.hpp"

namespace vklife {

void drawHelp(const Actions& actions) {
  std::vector<std::pair<std::string, std::string_view>> rows{
      {"Click, drag", "Seed cells, or pan with the pan tool"},
      {"Right drag", "Pan; so does a middle drag"},
      {"Wheel", "Zoom about the pointer"},
      {"Drop a file", "Open it"}};
  for (const Action& action : actions) {
    if (!action.keys.empty()) rows.emplace_back(action.shortcut(), action.name);
  }
  if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
    const std::size_t half = (rows.size() + 1) / 2;
    for (std::size_t row = 0; row < half; ++row) {
      ImGui::TableNextRow();
      for (std::size_t index = row; index < rows.size(); index += half) {
        ImGui::TableNextColumn();
        widget::text(rows[index].first + "  ", color::kAccent);
        ImGui::TableNextColumn();
        widget::text(std::string(rows[index].second) + "    ");
      }
    }
    ImGui::EndTable();
  }
  widget::text("vklife " VKLIFE_VERSION, color::kMuted);
}

}  // namespace vklife
