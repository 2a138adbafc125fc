#include "app/ui/panels/document/identify_card.hpp"

#include <cmath>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "app/ui/panels/document/period_map.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

void copyWithNotice(AppState& app, const std::string& text, std::string_view what) {
  app.window.setClipboard(text);
  app.workspace.tab().showMessage({Message::Kind::Notice, fmt::format("Copied: {}", what)});
}

// Returns whether the close button was pressed.
bool drawCardTitle(const std::string& subject) {
  const float side = ImGui::GetFrameHeight();
  const float width = ImGui::GetContentRegionAvail().x - side;
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  widget::text(widget::shortened(subject, width), colors().accent);
  ImGui::SameLine(left + width);
  ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const bool closed = ImGui::Button(icon::kClose, {side, side});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  widget::tooltip("Close");
  return closed;
}

// Returns whether the row was clicked.
bool drawFactRow(const Fact& fact) {
  // An apgcode can fill pages. A click copies all of it.
  constexpr float kMaxLines = 4;
  constexpr std::size_t kMaxBytesMeasured = 600;
  const float indent = std::round(em(6));
  const float width = ImGui::GetContentRegionAvail().x - indent;
  const std::string value = widget::withLineBreaks(
      widget::shortened(std::string_view(fact.value).substr(0, kMaxBytesMeasured), kMaxLines * width), width);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::PushID(&fact);
  const bool clicked = ImGui::Selectable("##fact", false, 0, {0, ImGui::CalcTextSize(value.c_str()).y});
  ImGui::PopID();
  widget::tooltip(fmt::format("{}. Click to copy.", fact.help));
  widget::textAt(at, fact.label, colors().muted);
  widget::textAt({at.x + indent, at.y}, value, colors().text);
  return clicked;
}

void drawPeriodControls(AppState& app, const PeriodMap& map, glm::dvec2 corner) {
  bool& shown = app.workspace.analysis().showsPeriodMap();
  ImGui::Checkbox("Colour the cells by period", &shown);
  widget::tooltip("Marks each cell that is ever alive. Point at a period below to see only its cells.");
  const std::optional<std::uint64_t> only = drawPeriodLegend(map);
  if ((shown || only) && !drawPeriodMap(map, only, app.workspace.tab().navigator().camera(), corner))
    widget::wrapped("Zoom in to see the colours.");
}

void drawRandomRuleButton(Analysis& analysis, const RuleRange& rules) {
  const std::string reason = analysis.whyNoRandomRule();
  {
    const widget::DisabledIf disabled(!reason.empty());
    if (ImGui::Button("Try a random rule", {-FLT_MIN, 0})) analysis.tryRandomRule();
  }
  widget::tooltip(!reason.empty()
                      ? reason
                      : fmt::format("Changes the whole grid to one of the 2^{} rules in which this runs "
                                    "the same way. Undo changes it back.",
                                    rules.freeTransitions));
}

// These work from the apgcode, since the pattern may have had to run before it became that object.
void drawGliderButtons(AppState& app, const ObjectInfo& object) {
  if (!spellsCells(object.apgcode)) return;
  Workspace& workspace = app.workspace;
  const Rule rule = plainRuleOf(workspace.tab().frame().rule);
  if (ImGui::Button("Make this from gliders")) workspace.synthesis.make(cellsOfCode(object.apgcode), rule);
  widget::tooltip("Finds gliders that collide and leave only this object, and plays them in a new tab");
  ImGui::SameLine();
  if (ImGui::Button("Hit it", {-FLT_MIN, 0})) {
    app.showPanelTab(panel_tab::kDiscover);
    workspace.discovery.collide(rule, 1, cellsOfCode(object.apgcode));
  }
  widget::tooltip("Lists what this object can become when gliders hit it");
}

}  // namespace

void drawIdentifyCard(AppState& app, glm::dvec2 corner) {
  Analysis& analysis = app.workspace.analysis();
  const Analysis::Finding& finding = *analysis.finding();
  const CycleDetails& details = finding.object.details;
  const bool closed = drawCardTitle(finding.subject);

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, std::round(em(0.2F))});
  for (const Fact& fact : finding.facts) {
    if (drawFactRow(fact)) copyWithNotice(app, fact.value, fact.label);
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  if (details.oscillation) drawPeriodControls(app, details.oscillation->map, corner);

  if (ImGui::Button("Copy all")) copyWithNotice(app, textOfFacts(finding.facts), "all the rows");
  widget::tooltip("Copies these rows as text");
  if (details.rules) {
    ImGui::SameLine();
    drawRandomRuleButton(analysis, *details.rules);
  }
  if (finding.lexiconEntry != nullptr && ImGui::Button("Read in the Life Lexicon", {-FLT_MIN, 0}))
    app.showLexiconEntry(*finding.lexiconEntry);
  drawGliderButtons(app, finding.object);
  if (analysis.takeFindingIsNew() && details.oscillation) {
    const ImVec2 end(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetCursorScreenPos().y);
    uncoverPeriodMap(details.oscillation->map, app.workspace.tab().navigator(), toPixels(end) - corner);
  }
  if (closed) analysis.dismissFinding();
}

}  // namespace vklife
