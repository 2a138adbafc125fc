#include "app/launch/search_setup.hpp"

#include <fmt/format.h>

#include "app/storage/haul_file.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/option_name.hpp"
#include "sim/base/text.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/census/names/lexicon.hpp"
#include "sim/census/object_names.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/search/collisions/glider.hpp"

namespace vklife {

SoupRange soupRangeOf(const SoupOptions& options) {
  const SoupRange range{options.first, options.soups ? options.first + *options.soups : kSoupNumberLimit};
  if (range.end <= kSoupNumberLimit) return range;
  throw InputError(
      fmt::format("{} and {}: soups are numbered below 10^18", optionName("first"), optionName("soups")));
}

Haul emptyHaulOf(const SoupOptions& options) {
  return {options.rule.value_or(Rule()),
          RandomSoups(options.root ? *options.root : randomRoot(), options.symmetry.value_or(Symmetry()))};
}

Haul emptyCollisionHaulOf(SoupOptions options, const std::optional<Document>& target, const Haul* resumed) {
  CollisionPlan plan{.gliders = 1};
  if (const auto* earlier = resumed != nullptr ? std::get_if<Collisions>(&resumed->source) : nullptr) {
    plan = earlier->plan();
    options.rule = options.rule.value_or(resumed->rule);
  } else if (!target && !options.gliders) {
    throw InputError(optionName("gliders") + ": say how many gliders are to collide");
  }
  if (target) plan.target = namingOption("target", [&] { return plainCellsOf(*target); });
  if (target && plan.target.empty()) throw InputError(optionName("target") + ": it has no live cells");
  const Rule rule = options.rule.value_or(target ? plainRuleOf(target->rule) : Rule());
  plan.gliders = options.gliders.value_or(plan.gliders);
  plan.glider = options.glider.value_or(plan.glider);
  if (plan.glider.empty()) plan.glider = gliderOf(rule);
  plan.root = options.root.value_or(plan.root);
  if (plan.root.empty() && !options.soups) {
    const Collisions all(rule, plan);
    if (all.size() == 0U) throw InputError("the gliders of this rule cannot be made to collide");
    if (all.size()) return {rule, all};
  }
  if (plan.root.empty()) plan.root = randomRoot();
  return {rule, Collisions(rule, plan)};
}

Document documentOfSoup(const Haul& haul, std::uint64_t number) {
  Document document;
  document.rule = haul.rule;
  if (const auto* collisions = std::get_if<Collisions>(&haul.source)) {
    document.cells = patternOf(collisions->recipeOf(number));
    document.metadata.name = fmt::format("Collision {} of {}", number, describe(haul.source));
    return document;
  }
  document.cells = patternOf(startOf(haul.source, number));
  const auto* soups = std::get_if<RandomSoups>(&haul.source);
  document.metadata.name =
      soups != nullptr ? fmt::format("Soup {} of {} in {}", number, soups->root(), soups->symmetry().name())
                       : fmt::format("Pattern {}", number);
  return document;
}

std::optional<Document> objectNamed(std::string_view name, const Rule& rule) {
  std::string apgcode(codeOfCommonName(rule, trimmed(name)));
  if (apgcode.empty()) apgcode = Lexicon(findLexicon()).codeOf(rule, name);
  const Shape cells = cellsOfCode(apgcode);
  if (cells.empty()) return std::nullopt;
  return Document{patternOf(cells), rule, {}, 0, {}};
}

Search::Resources searchResourcesOf(LazyInstance& vulkan, const EngineOptions& options,
                                    const SoupSource& source) {
  Notices none;
  return {.device = options.device || isWorthADevice(source)
                        ? openDevice(vulkan, deviceRequestOf(DeviceUse::Search, options), none)
                        : nullptr,
          .threads = options.tuning.cpu.threads,
          .keepsSlowerDevice = options.device.has_value()};
}

}  // namespace vklife
