#include "app/ui/panels/discover/discover_panel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "app/storage/saved_searches.hpp"
#include "app/ui/panels/discover/search_plan.hpp"
#include "app/ui/panels/document/object_cards.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

constexpr double kHighlightSeconds = 2;
// The newest find is shown only if the panel is at least this many ems high.
constexpr float kMinHeightForNewest = 22;
// These are indexed by FindList's enums.
constexpr std::array kOrderNames{"Movers first", "Newest first", "Rarest first", "Commonest",
                                 "Cleanest first"};
constexpr std::array kGroupNames{"All kinds", "Still lifes", "Oscillators", "Spaceships", "Others"};

// Returns whether the user has closed this search to start a new one.
bool drawSearchButtons(AppState& app) {
  Discovery& discovery = app.workspace.discovery;
  const bool searching = discovery.searching();
  const float small = em(2.1F);
  const float width = widget::widthPerControl(2) - small - ImGui::GetStyle().ItemSpacing.x;
  const std::string caption =
      fmt::format("{}  {}###search", searching ? icon::kPause : icon::kSearch, searching ? "Stop" : "Resume");
  if (const widget::DisabledIf complete(discovery.isComplete());
      widget::toggle(caption.c_str(), true, {width, 0}))
    searching ? discovery.stop() : discovery.resume();
  // If the tab has a different rule, the D key starts a new search instead of resuming this one.
  const bool keyDoesThis =
      searching ||
      (!discovery.isComplete() && discovery.haul()->rule == plainRuleOf(app.workspace.tab().frame().rule));
  widget::tooltip(searching ? "Stops the search. You can resume it later." : "Continues the search",
                  keyDoesThis ? "D" : "");
  ImGui::SameLine();
  const bool closes = ImGui::Button("New search", {width, 0});
  widget::tooltip("Moves this census to the earlier searches, so that you can try another rule or symmetry");
  ImGui::SameLine();
  if (ImGui::Button(icon::kSave, {small, 0})) {
    app.fileDialog.ask(
        FileDialog::Purpose::Export, "Save the census", searchFileName(*discovery.haul()),
        [&discovery](const auto& file) { discovery.saveAs(file); }, "Save");
  }
  widget::tooltip("Saves a copy of the census, which vklife search --out can resume");
  ImGui::SameLine();
  if (ImGui::Button(app.widePanel ? icon::kShrink : icon::kExpand, {small, 0}))
    app.widePanel = !app.widePanel;
  widget::tooltip(app.widePanel ? "Make the panel narrow" : "Make the panel wide");
  if (closes) {
    discovery.close();
    app.widePanel = false;
  }
  return closes;
}

void drawOneLine(std::string_view words, ImU32 tint) {
  const float width = ImGui::GetContentRegionAvail().x;
  widget::nameAt(ImGui::GetCursorScreenPos(), words, tint, width);
  ImGui::Dummy({width, em(1)});
}

void drawSearchFigures(Discovery& discovery) {
  const Haul& haul = *discovery.haul();
  drawOneLine(fmt::format("{} in {}", pluralizedWithCommas(haul.kindCount(), "different object"),
                          describeSoups(haul.soups.size(), haul.source)),
              colors().text);
  const std::string status =
      fmt::format("{}: {}", searchedRuleName(haul.rule.name()), discovery.statusText());
  drawOneLine(status, colors().muted);
  widget::tooltip(fmt::format("{}{}\nA search of {}", status,
                              discovery.worker().empty() ? "" : ", on " + discovery.worker(),
                              printable(describe(haul.source))));
  if (!discovery.failure().empty()) widget::wrapped(discovery.failure(), colors().error);
  if (!discovery.saveError().empty())
    widget::wrapped(fmt::format("Save the census yourself: it cannot be saved automatically ({}).",
                                discovery.saveError()),
                    colors().error);
}

// The picture shows the target, or else the glider. Choosing another number of gliders starts a new search.
void drawCollisionPlan(AppState& app, const CollisionPlan& plan, AnimationCache& animations) {
  Discovery& discovery = app.workspace.discovery;
  const Rule& rule = discovery.haul()->rule;
  const Size size = boundsOf(plan.target).size();
  const float side = objectCardHeight();
  drawObjectAnimation(plan.target.empty()
                          ? animations.of(rule, plan.glider)
                          : ObjectAnimation{{plan.target}, {}, {size.width, size.height}, {0, 0}},
                      app.animation, ImGui::GetCursorScreenPos(), side);
  ImGui::Dummy({side, side});
  ImGui::SameLine();
  ImGui::BeginGroup();
  widget::text(
      fmt::format(fmt::runtime(plan.target.empty() ? "What {} can make" : "What {} can make of this"),
                  pluralized(plan.gliders, "glider")));
  if (int gliders = plan.gliders; drawGliderCountChoice(gliders, plan.target.empty() ? 2 : 1))
    discovery.collide(rule, gliders, plan.target);
  ImGui::EndGroup();
}

std::string figureOf(const Find& find, const Haul& haul) {
  const Sightings& seen = find.sightings;
  if (!seen.cleanest || find.apgcode == kNothingLeft)
    return frequencyInWords(seen.count, haul.soups.size(), nounOf(haul.source));
  const std::uint64_t leftovers = seen.cleanest->leftovers;
  return leftovers == 0 ? "by itself" : "with " + pluralized(leftovers, "other object");
}

template <typename Option>
void drawOptionChoice(const char* id, Option& chosen, std::span<const char* const> names,
                      const std::function<std::string(Option)>& noteOf) {
  if (!ImGui::BeginCombo(id, names[static_cast<std::size_t>(chosen)])) return;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const auto option = static_cast<Option>(index);
    if (widget::choice(names[index] + noteOf(option), option == chosen)) chosen = option;
  }
  ImGui::EndCombo();
}

// Returns whether the query has changed.
bool drawFindQuery(FindList& finds, bool hasRecipes) {
  FindList::Query query = finds.query();
  const float width = ImGui::GetContentRegionAvail().x - em(0.4F);
  ImGui::SetNextItemWidth(std::floor(0.4F * width));
  drawOptionChoice<FindList::Order>("##order", query.order,
                                    std::span(kOrderNames).first(kOrderNames.size() - (hasRecipes ? 0 : 1)),
                                    [](auto /*order*/) { return ""; });
  widget::tooltip("The order of the list. It is not re-sorted while the pointer is over it.");
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(std::floor(0.35F * width));
  ImGui::SetNextWindowSizeConstraints({em(11), 0}, {FLT_MAX, FLT_MAX});
  drawOptionChoice<FindList::Group>("##group", query.group, kGroupNames, [&](FindList::Group group) {
    return fmt::format(" ({})", withCommas(finds.sizeOf(group)));
  });
  widget::tooltip("A still life never changes, an oscillator repeats in place, and a spaceship travels");
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  widget::textBox("##filter", query.words, "Filter", ImGuiInputTextFlags_AutoSelectAll);
  widget::tooltip("Finds names, kinds, speeds and apgcodes, such as “boat”, “c/4” or “xp3_”");
  const bool changed = query != finds.query();
  finds.setQuery(std::move(query));
  return changed;
}

}  // namespace

void DiscoverPanel::drawFind(AppState& app, std::size_t index, float width) {
  Workspace& workspace = app.workspace;
  const Haul& haul = *workspace.discovery.haul();
  const Find& find = workspace.discovery.finds().all()[index];
  const Sightings& seen = find.sightings;
  const double age = find.sinceFound ? find.sinceFound->seconds() : kHighlightSeconds;
  const ObjectCard card{find.apgcode, find.name, figureOf(find, haul), starsOf(seen.count, haul.soups.size()),
                        static_cast<float>(std::max(0.0, 1 - age / kHighlightSeconds))};
  const bool isSoup = std::holds_alternative<RandomSoups>(haul.source);
  const float button = em(isSoup ? 3.2F : 3.8F);
  // The id follows the find, not the row, so a click is ignored if the list is reordered between press and
  // release.
  ImGui::PushID(static_cast<int>(index));
  if (drawObjectCard(card, animations_.of(haul.rule, find.apgcode), app.animation, width - button - em(0.2F)))
    workspace.findOpener.openObject(haul, find);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
    menuFind_ = index;
    opensMenu_ = true;
  }
  if (ImGui::IsItemHovered()) {
    widget::tooltip(fmt::format("{}\n{}\n{} found\nClick to open it, or right-click for more.",
                                objectTitle(find.name, find.apgcode),
                                printable(utf8Prefix(find.apgcode, 200)), withCommas(seen.count)));
  }
  ImGui::SameLine(0, em(0.2F));
  // Outside a group, the lowered button would make the row taller.
  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() +
                       std::floor((objectCardHeight() - ImGui::GetFrameHeight()) / 2));
  {
    const widget::DisabledIf unknown(seen.samples.empty());
    if (ImGui::Button(isSoup ? "Soup" : "Watch", {button, 0}))
      workspace.findOpener.openSoup(haul, find, seen.bestSample());
  }
  widget::tooltip("Watch it form");
  ImGui::EndGroup();
  ImGui::PopID();
}

void DiscoverPanel::drawFindMenu(AppState& app) {
  if (std::exchange(opensMenu_, false)) ImGui::OpenPopup("find");
  ImGui::SetNextWindowSize({em(14), 0});
  if (!ImGui::BeginPopup("find")) return;
  Workspace& workspace = app.workspace;
  if (const std::span finds = workspace.discovery.finds().all(); menuFind_ < finds.size()) {
    const Find& find = finds[menuFind_];
    if (widget::choice("Copy the apgcode", false)) app.window.setClipboard(find.apgcode);
    const Haul& haul = *workspace.discovery.haul();
    if (spellsCells(find.apgcode) && find.apgcode != kNothingLeft &&
        widget::choice("Make this from gliders", false))
      workspace.synthesis.make(cellsOfCode(find.apgcode), haul.rule);
    ImGui::Separator();
    for (const std::uint64_t soup : find.sightings.samples) {
      if (widget::choice(fmt::format("Watch {} {}", nounOf(haul.source), withCommas(soup)), false))
        workspace.findOpener.openSoup(haul, find, soup);
    }
    const Lexicon* lexicon = workspace.lexicon.loaded();
    const ObjectInfo object{.apgcode = find.apgcode, .name = find.name};
    if (const LexiconEntry* entry = lexicon != nullptr ? lexicon->entryAbout(object, haul.rule) : nullptr) {
      ImGui::Separator();
      if (widget::choice("Read in the Life Lexicon", false)) app.showLexiconEntry(*entry);
    }
  }
  ImGui::EndPopup();
}

void DiscoverPanel::drawFinds(AppState& app) {
  Discovery& discovery = app.workspace.discovery;
  FindList& finds = discovery.finds();
  if (const std::optional<std::size_t> newest = finds.newest();
      newest && !soupCountOf(discovery.haul()->source) &&
      ImGui::GetContentRegionAvail().y > em(kMinHeightForNewest)) {
    widget::heading("The newest find");
    ImGui::BeginGroup();
    drawFind(app, *newest, std::min(ImGui::GetContentRegionAvail().x, em(22)));
    ImGui::EndGroup();
    widget::heading("All finds");
  }
  const bool changed = drawFindQuery(finds, std::holds_alternative<Collisions>(discovery.haul()->source));
  ImGui::BeginChild("finds");
  if (changed) ImGui::SetScrollY(0);
  finds.freezeOrder(ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem));
  if (finds.shown().empty())
    widget::wrapped(finds.all().empty() ? "Nothing has been found yet."
                                        : "Nothing that has been found matches the filter.");
  drawObjectCards(finds.shown().size(),
                  [&](std::size_t place, float width) { drawFind(app, finds.shown()[place], width); });
  ImGui::EndChild();
  drawFindMenu(app);
}

void DiscoverPanel::draw(AppState& app) {
  if (app.workspace.discovery.haul() == nullptr) return drawSearchPlan(app);
  ImGui::Spacing();
  if (drawSearchButtons(app)) return;
  if (const auto* collisions = std::get_if<Collisions>(&app.workspace.discovery.haul()->source))
    drawCollisionPlan(app, collisions->plan(), animations_);
  drawSearchFigures(app.workspace.discovery);
  drawFinds(app);
}

}  // namespace vklife
