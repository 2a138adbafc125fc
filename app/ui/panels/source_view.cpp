#include "app/ui/panels/source_view.hpp"

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"

namespace vklife {
namespace {

// The compiler's message has lines like "file:12: error: ...".
bool blames(const std::string& error, const std::string& file, int line) {
  return error.find(fmt::format("{}:{}:", file, line)) != std::string::npos;
}

void drawCode(std::string_view code, const std::string& file, const std::string& error, bool goToError) {
  ImGui::PushFont(codeFont());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
  for (int number = 1; !code.empty(); ++number) {
    const std::string_view line = takeLine(code);
    const bool blamed = blames(error, file, number);
    widget::text(fmt::format("{:>3}  ", number), blamed ? colors().error : colors().muted);
    if (blamed && std::exchange(goToError, false)) ImGui::SetScrollHereY();
    const std::size_t comment = std::min(line.find("//"), line.size());
    ImGui::SameLine();
    widget::text(line.substr(0, comment), blamed ? colors().error : colors().text);
    ImGui::SameLine();
    widget::text(line.substr(comment), colors().comment);
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

}  // namespace

void SourceView::draw(AppState& app) {
  const std::string& error = app.workspace.tab().shaderError();
  // The view shows the running shaders, unless there is a failed edit to look at.
  gpu::ShaderFiles files =
      error.empty() ? app.workspace.tab().frame().tuning.cell.editedShaders : app.lab.savedShaders();
  const bool edited = files.contains(file_);
  files.insert(builtIn_.begin(), builtIn_.end());
  const bool newError = std::exchange(shownError_, error) != error;
  if (const std::string blamed = error.substr(0, error.find(':')); newError && files.contains(blamed))
    file_ = blamed;

  ImGui::SetNextItemWidth(em(17));
  if (ImGui::BeginCombo("##file", file_.c_str(), ImGuiComboFlags_HeightLarge)) {
    for (const auto& [name, code] : files) {
      if (widget::choice(name, name == file_)) file_ = name;
    }
    ImGui::EndCombo();
  }
  widget::tooltip("The two kernels, and the files that they include");
  ImGui::SameLine();
  if (ImGui::Button("Check against cpu")) app.lab.checkKernel();
  widget::tooltip("Compare the running kernel's cells with the cpu engine's");
  ImGui::SameLine();
  widget::text(
      error.empty() ? (edited ? "Your edit is running." : "As built in.") : "The old kernel goes on.",
      colors().muted);
  if (!error.empty()) widget::wrapped(trimmed(error), colors().error);

  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors().well);
  ImGui::BeginChild("code", {0, 0}, true, ImGuiWindowFlags_HorizontalScrollbar);
  drawCode(files[file_], file_, error, newError);
  ImGui::EndChild();
  ImGui::PopStyleColor();
}

}  // namespace vklife
