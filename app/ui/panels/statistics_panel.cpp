#include "app/ui/panels/statistics_panel.hpp"

#include <fmt/format.h>

#include "app/ui/widgets/population_graph.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/base/wording.hpp"

namespace vklife {
namespace {

// Returns whether the value changed.
bool generationsChoice(const char* name, std::uint64_t& value, std::initializer_list<std::uint64_t> values,
                       std::string (*describe)(std::uint64_t), const char* help) {
  const std::uint64_t before = value;
  widget::label(name);
  ImGui::PushID(name);
  if (ImGui::BeginCombo("##generations", describe(value).c_str())) {
    for (const std::uint64_t one : values) {
      if (widget::choice(describe(one), one == before)) value = one;
    }
    ImGui::EndCombo();
  }
  ImGui::PopID();
  widget::tooltip(help);
  return value != before;
}

std::string describeInterval(std::uint64_t every) {
  if (every <= 1) return every == 0 ? "when it costs no speed" : "every generation";
  return fmt::format("every {} generations", grouped(every));
}

void drawFigures(const Frame& frame) {
  const BigRect box = frame.summary.bounds.value_or(BigRect());
  // This row wraps, so it has room for far more digits than the status bar.
  const auto count = [](const Count& number) { return abridged(number, 100); };
  widget::fact("Size",
               box.empty() ? "nothing lives" : fmt::format("{} x {}", count(box.width), count(box.height)),
               "The smallest box around the cells");
  widget::fact("Top left", box.empty() ? "–" : widget::coordinatesOf(box.corner()), "That box's first cell");
  widget::fact("Density",
               box.empty()
                   ? "–"
                   : fmt::format("{:.3g}%", 100 * shareOf(frame.summary.population, box.width * box.height)),
               "The share of that box that lives");
  widget::fact("Hash", frame.summary.hash ? fmt::format("{:016x}", *frame.summary.hash) : "not at this size",
               "The same for the same cells, on every engine and on the command line");
  widget::fact("History",
               fmt::format("{} of {}", describeBytes(static_cast<double>(frame.historyBytes)),
                           describeBytes(kHistoryBudget)),
               "The memory that this tab's undo and timeline hold, of what all tabs share. When it is full, "
               "the oldest steps go.");
}

void drawIdentity(AppState& app, const Actions& actions) {
  Analysis& analysis = app.workspace.analysis();
  if (ImGui::Button(
          app.workspace.tools().selection().empty() ? "Identify the universe" : "Identify the selection",
          {-FLT_MIN, 0}))
    analysis.identify();
  widget::tooltip(
      "Runs a copy until it repeats, and names the still life, oscillator, spaceship, gun or puffer", "I");
  if (const auto finding = analysis.finding()) {
    widget::wrapped(finding->subject + ":");
    widget::wrapped(finding->verdict, colors().text);
  }
  generationsChoice(
      "Look ahead", analysis.lookAhead(), {100, 1000, 10'000, 100'000, 1'000'000},
      [](std::uint64_t most) { return grouped(most) + " generations"; },
      "How long Identify waits for a repeat");
  const Action& stop = actionOf(actions, ActionId::StopWhenStable);
  bool stops = stop.isOn();
  if (ImGui::Checkbox(stop.name.c_str(), &stops)) stop.perform();
  widget::tooltip("Pauses a run once the whole universe repeats", stop.shortcut());
}

}  // namespace

void StatisticsPanel::drawPopulation(AppState& app, const Actions& actions) {
  const Frame& frame = app.workspace.tab().frame();
  drawPopulationGraph(wholeRun_ ? frame.wholeRun : frame.latestSamples, frame.generation);
  if (widget::toggle("Whole run", wholeRun_, {widget::shareOfRow(3), 0})) wholeRun_ = true;
  widget::tooltip("From the first generation");
  ImGui::SameLine();
  if (widget::toggle("Latest", !wholeRun_, {widget::shareOfRow(2), 0})) wholeRun_ = false;
  widget::tooltip("The last few hundred counts");
  ImGui::SameLine();
  const Action& save = actionOf(actions, ActionId::ExportPopulation);
  if (ImGui::Button("Export…", {-FLT_MIN, 0})) save.perform();
  widget::tooltip("Saves every count as CSV", save.shortcut());
  std::uint64_t every = app.workspace.analysis().countEvery();
  if (generationsChoice("Count", every, {0, 1, 10, 100, 1000, 10'000}, describeInterval,
                        "Which generations are counted from now on. Counting often slows a fast run."))
    app.workspace.analysis().setCountEvery(every);
}

void StatisticsPanel::draw(AppState& app, const Actions& actions) {
  ImGui::Spacing();
  if (widget::toggle("Population", !app.showObjects, {widget::shareOfRow(2), 0})) app.showObjects = false;
  ImGui::SameLine();
  if (widget::toggle("Objects", app.showObjects, {-FLT_MIN, 0})) app.showObjects = true;
  widget::tooltip("Count what is on the grid, and see where it is");
  if (app.showObjects) {
    widget::heading("Census");
    return objects_.draw(app);
  }
  drawPopulation(app, actions);
  widget::heading("Pattern");
  drawFigures(app.workspace.tab().frame());
  widget::heading("Identify");
  drawIdentity(app, actions);
}

}  // namespace vklife
