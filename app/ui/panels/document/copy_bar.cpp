#include "app/ui/panels/document/copy_bar.hpp"

#include <vector>

#include "app/ui/widgets/widgets.hpp"

namespace vklife {

std::vector<Action> findingActions(Workspace& workspace) {
  const auto finder = [&workspace]() -> CopyFinder& { return workspace.tabs.front().copies; };
  std::vector<Action> actions{
      {ActionId::FindCopies, "Find copies of the selection", {"F12"}, [finder] { finder().findSelection(); }},
      {ActionId::NextCopy, "Next copy", {"J"}, [finder] { finder().visit(1); }},
      {ActionId::PreviousCopy, "Previous copy", {"Shift+J"}, [finder] { finder().visit(-1); }},
      {ActionId::ReplaceCopies,
       "Replace with the clipboard",
       {"Ctrl+H"},
       [finder] { finder().replaceWithClipboard(); }},
      {ActionId::DeleteCopies, "Delete them", {}, [finder] { finder().deleteCopies(); }}};
  actions.front().startsGroup = true;
  for (Action& action : actions) {
    action.submenu = "Find and replace";
    action.isEnabled = [&workspace, finder, needsSelection = action.id == ActionId::FindCopies] {
      return !workspace.tools().selection().empty() || (!needsSelection && finder().isOpen());
    };
  }
  return actions;
}

void drawCopyBar(CopyFinder& finder, const Actions& actions) {
  const auto button = [&](const char* caption, ActionId id, const char* explanation) {
    const Action& action = actionOf(actions, id);
    if (ImGui::Button(caption)) action.perform();
    widget::tooltip(explanation, action.shortcut());
    ImGui::SameLine(0, em(0.2F));
  };
  if (ImGui::Button(icon::kClose, {em(2.1F), 0})) finder.close();
  widget::tooltip("End the search", "Esc");
  ImGui::SameLine();
  // A narrow window keeps room for the count, since the Edit menu has all the buttons.
  const float room = ImGui::GetContentRegionAvail().x;
  if (room > em(19)) button("Previous", ActionId::PreviousCopy, "Shows the previous copy");
  button("Next", ActionId::NextCopy, "Shows the next copy");
  ImGui::SameLine();
  if (room > em(31)) {
    button("Replace all", ActionId::ReplaceCopies,
           "Lays the clipboard's pattern on the middle of what you searched for, and gives it the phase, "
           "orientation and place of each copy");
    button("Delete all", ActionId::DeleteCopies, "Removes every copy");
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  widget::text(widget::shortened(finder.describe(), ImGui::GetContentRegionAvail().x));
}

}  // namespace vklife
