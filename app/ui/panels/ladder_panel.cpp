#include "app/ui/panels/ladder_panel.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "app/ui/panels/kernel_controls.hpp"
#include "app/ui/panels/lab_results.hpp"
#include "app/ui/widgets/widgets.hpp"

namespace vklife {
namespace {

struct Gain {
  const char* caption;
  double times;
};

constexpr std::array<Gain, 6> kGains{
    {{"less", 0.7}, {"1×", 1}, {"1.5×", 1.5}, {"3×", 3}, {"6×", 6}, {"12×", 12}}};

bool isMeasured(const LabJob::Progress& progress) {
  return progress.total > 0 && progress.results.size() == progress.total;
}

void drawCodeButtons(AppState& app, std::size_t rung) {
  KernelEditor& editor = app.workspace.editor;
  if (rung == kTopRung) {
    if (ImGui::Button("Run it on the grid", {-FLT_MIN, 0})) app.workspace.setup().setEngine(kPackedEngine);
    return widget::tooltip("Its source is shaders/packed/stream.comp");
  }
  const ImVec2 size(widget::shareOfRow(2), 0);
  const auto show = [&](bool changes) {
    editor.file() = kRungFiles.at(rung - 1);
    app.showSource = true;
    app.showChanges = changes;
    app.widePanel = false;
  };
  if (ImGui::Button(rung > 1 ? "Show the change" : "Show the code", size)) show(rung > 1);
  widget::tooltip(rung > 1 ? "How this rung's file differs from the last" : "This rung's whole file");
  ImGui::SameLine();
  if (ImGui::Button("Run and edit it", size)) {
    show(false);
    editor.run();
  }
  widget::tooltip("Run this kernel on the grid, with its text beside it");
}

}  // namespace

void LadderPanel::turnTo(AppState& app, std::size_t rung) {
  rung_ = rung;
  // An editor that shows the ladder follows it.
  KernelEditor& editor = app.workspace.editor;
  if (rung == kTopRung || !rungOfFile(editor.file())) return;
  editor.file() = kRungFiles.at(rung - 1);
  app.showChanges = rung > 1;
}

void LadderPanel::drawGuess(bool measured) {
  std::optional<std::size_t>& guess = guesses_.at(rung_ - 1);
  widget::text(fmt::format("Guess its speed, against rung {}:", rung_ - 1), colors().muted);
  const widget::DisabledIf late(measured);
  const float width = widget::shareOfRow(kGains.size());
  for (std::size_t index = 0; index < kGains.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    if (widget::toggle(kGains[index].caption, guess == index, {width, 0})) guess = index;
  }
}

void LadderPanel::drawOutcome(const std::vector<Measurement>& results) const {
  const Measurement& result = results.back();
  const Measurement* below = results.size() > 1 ? &results.front() : nullptr;
  if (result.verified) {
    widget::wrapped(fmt::format("{} {} cells/s, and the cells are right.", icon::kRight,
                                describeCount(result.cellUpdatesPerSecond())),
                    colors().comment);
  }
  if (const std::optional<std::size_t> guess = guesses_.at(rung_ - 1);
      guess && below != nullptr && verdictOn(result, *below) != Verdict::TooNoisy) {
    const double times = below->median() / result.median();
    const Gain& nearest = *std::ranges::min_element(
        kGains, {}, [&](const Gain& gain) { return std::abs(std::log(gain.times / times)); });
    widget::wrapped(&nearest == &kGains.at(*guess) ? std::string("Your guess was the nearest.")
                                                   : fmt::format("You guessed {}, and the nearest was {}.",
                                                                 kGains.at(*guess).caption, nearest.caption),
                    colors().accent);
  }
  drawFindings(findingsOfRung(result, below));
}

void LadderPanel::draw(AppState& app) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.2F), ImGui::GetStyle().ItemSpacing.y});
  const float width = widget::shareOfRow(kTopRung);
  for (std::size_t rung = 1; rung <= kTopRung; ++rung) {
    if (rung > 1) ImGui::SameLine();
    if (widget::toggle(std::to_string(rung).c_str(), rung == rung_, {width, 0})) turnTo(app, rung);
    widget::tooltip(lessonOf(rung).title);
  }
  widget::heading(lessonOf(rung_).title);
  widget::wrapped(lessonOf(rung_).idea, colors().text);
  drawCodeButtons(app, rung_);
  const LabJob::Progress& progress = app.lab.progressOfRung(rung_);
  if (rung_ > 1) drawGuess(isMeasured(progress));
  ImGui::PopStyleVar();

  const Size size = defaultLadderSize(app.workspace.tab().frame().device);
  if (drawJobButton(app.lab, progress, "Measure",
                    fmt::format("Times the original on a 50% soup of {} x {}, and checks its cells. Your "
                                "universe waits, untouched.",
                                size.width, size.height)))
    app.lab.startRung(rung_);
  if (isMeasured(progress)) drawOutcome(progress.results);

  std::vector<Measurement> climbed;
  for (std::size_t rung = 1; rung <= kTopRung; ++rung) {
    if (const LabJob::Progress& each = app.lab.progressOfRung(rung); isMeasured(each))
      climbed.push_back(each.results.back());
  }
  if (climbed.empty()) return;
  drawChartHeading("The climb so far", app.widePanel);
  drawClimb(climbed);
}

}  // namespace vklife
