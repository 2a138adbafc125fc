#include "sim/synthesis/recipe_book.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "assets/embedded.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/numbers.hpp"
#include "sim/base/text.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/search/collisions/glider.hpp"
#include "sim/search/rle_text.hpp"
#include "sim/synthesis/recipe.hpp"

namespace vklife {
namespace {

constexpr std::string_view kNoTarget = "-";
// Cleaning up a worse mess would take too long, and too many gliders.
constexpr std::uint64_t kMaxLeftoversInBook = 30;

bool isFinished(const RecipeEntry& entry) {
  return entry.from.empty() && entry.leftovers == 0 && !entry.hasFailed;
}

// The book holds only recipes with the rule's usual glider.
bool usesUsualGlider(const CollisionPlan& plan, const Rule& rule) {
  try {
    return plan.glider == gliderOf(rule);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

RecipeBook::RecipeBook() { read(embedded::recipes().front().bytes); }

void RecipeBook::read(std::string_view text) {
  constexpr std::uint64_t kLargestCount = 1000;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    const std::string_view rule = takeWord(line);
    const std::string_view apgcode = takeWord(line);
    const std::string_view from = takeWord(line);
    const std::optional gliders = numberIn<std::uint64_t>(takeWord(line), 1, kLargestCount);
    const std::optional leftovers = numberIn<std::uint64_t>(takeWord(line), 0, kLargestCount);
    const std::string_view cells = trimmed(line);
    if (!gliders || !leftovers || !cells.ends_with('!')) continue;
    entries_[{std::string(rule), std::string(apgcode)}].push_back(
        {std::string(from == kNoTarget ? "" : from), *gliders, *leftovers, std::string(cells)});
  }
}

bool RecipeBook::isImprovedBy(const Rule& rule, const std::string& apgcode, const RecipeEntry& entry) const {
  return std::ranges::none_of(entriesFor(rule, apgcode), [&](const RecipeEntry& known) {
    if (known.hasFailed) return known.cells == entry.cells;
    return (isFinished(known) && known.gliders <= entry.leastCost()) ||
           (known.from == entry.from && known.gliders <= entry.gliders && known.leftovers <= entry.leftovers);
  });
}

void RecipeBook::add(const Rule& rule, const std::string& apgcode, RecipeEntry entry) {
  if (!isImprovedBy(rule, apgcode, entry)) return;
  newLines_ +=
      fmt::format("{} {} {} {} {} {}\n", rule.name(), apgcode, entry.from.empty() ? kNoTarget : entry.from,
                  entry.gliders, entry.leftovers, entry.cells);
  entries_[{rule.name(), apgcode}].push_back(std::move(entry));
}

void RecipeBook::addFinds(const Haul& haul) {
  const auto* collisions = std::get_if<Collisions>(&haul.source);
  if (collisions == nullptr || !usesUsualGlider(collisions->plan(), haul.rule)) return;
  const CollisionPlan& plan = collisions->plan();
  const std::optional<std::string> from = plan.target.empty() ? "" : wholeCodeOf(plan.target, haul.rule);
  if (!from) return;
  for (const auto& [apgcode, sightings] : haul.objects) {
    if (!spellsCells(apgcode) || apgcode == kNothingLeft || apgcode == *from || !sightings.cleanest ||
        sightings.cleanest->leftovers > kMaxLeftoversInBook)
      continue;
    RecipeEntry entry{*from, static_cast<std::uint64_t>(plan.gliders), sightings.cleanest->leftovers, {}};
    if (!isImprovedBy(haul.rule, apgcode, entry)) continue;
    entry.cells = bareRleOf(collisions->recipeOf(sightings.cleanest->soup));
    add(haul.rule, apgcode, std::move(entry));
  }
}

void RecipeBook::markAsFailed(const Rule& rule, const std::string& apgcode, const std::string& cells) {
  for (RecipeEntry& entry : entries_[{rule.name(), apgcode}])
    entry.hasFailed = entry.hasFailed || entry.cells == cells;
}

std::span<const RecipeEntry> RecipeBook::entriesFor(const Rule& rule, const std::string& apgcode) const {
  const auto found = entries_.find({rule.name(), apgcode});
  return found == entries_.end() ? std::span<const RecipeEntry>() : found->second;
}

std::vector<std::string> RecipeBook::finishedObjects(const Rule& rule) const {
  std::vector<std::string> apgcodes;
  for (const auto& [key, entries] : entries_) {
    if (key.first == rule.name() && std::ranges::any_of(entries, isFinished)) apgcodes.push_back(key.second);
  }
  return apgcodes;
}

}  // namespace vklife
