#include "app/ui/panels/scripts/script_bar.hpp"

#include <string>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"

namespace vklife {
namespace {

void drawOutputLines(const ScriptOutput& output) {
  ImGui::PushFont(codeFont());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(output.lines().size()));
  while (visible.Step()) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const ScriptOutput::Line& line = output.lines()[static_cast<std::size_t>(index)];
      widget::text(printable(line.text), line.isError ? colors().error : colors().text);
    }
  }
  // The view follows new lines, unless the user has scrolled up.
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

}  // namespace

void drawScriptBar(ScriptControls& scripts) {
  if (widget::toggle(fmt::format("{}  Stop", icon::kStop).c_str(), true)) scripts.stop();
  widget::tooltip("Stops the script. One undo then takes back all that it did.", "Esc");
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  widget::text(widget::shortened(scripts.title(), em(14)), colors().accent);
  ImGui::SameLine();
  const ScriptOutput::Line& status = scripts.output().status();
  if (scripts.stopping() || status.text.empty())
    return widget::text(scripts.stopping() ? "is stopping…" : "is running…", colors().muted);
  const std::string shown = widget::shortened(status.text, ImGui::GetContentRegionAvail().x);
  widget::text(shown, status.isError ? colors().error : colors().text);
  if (shown != status.text) widget::tooltip(status.text);
}

void drawScriptOutput(Workspace& workspace) {
  ScriptControls& scripts = workspace.scripts;
  const ScriptOutput& output = scripts.output();
  const float buttonsAt = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - em(4.4F);
  ImGui::AlignTextToFramePadding();
  widget::text(widget::shortened(scripts.title().empty() ? "Output" : "Output of " + scripts.title(),
                                 buttonsAt - em(1)),
               colors().muted);
  ImGui::SameLine(buttonsAt);
  if (ImGui::Button(icon::kCopy, {em(2.1F), 0})) workspace.clipboard.setText(output.text());
  widget::tooltip("Copy the output");
  ImGui::SameLine(0, em(0.2F));
  if (ImGui::Button(icon::kClose, {em(2.1F), 0})) scripts.showsOutput() = false;
  widget::tooltip("Hide the output. The Scripts menu brings it back.");

  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors().inset);
  ImGui::BeginChild("lines", {0, 0}, true, ImGuiWindowFlags_HorizontalScrollbar);
  if (output.lines().empty()) widget::text("What a script prints appears here.", colors().muted);
  drawOutputLines(output);
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

void disableDuringScript(const ScriptControls& scripts, const std::function<void()>& controls) {
  // The controls are disabled at once, but greyed out only after a moment, so that a quick script does not
  // make them flash.
  ImGui::BeginDisabled(scripts.running());
  {
    const widget::DisabledIf greyed(scripts.isNoticeable());
    controls();
  }
  ImGui::EndDisabled();
}

}  // namespace vklife
