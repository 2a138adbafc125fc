#include "sim/rules/isotropic_rule.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "sim/rules/hensel.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {

std::optional<IsotropicRule> IsotropicRule::of(const Rule& rule) {
  const Rule plain = plainRuleOf(rule);
  if (plain.family() != Family::LifeLike) return std::nullopt;
  IsotropicRule result(plain.lifeLike().neighbors(), plain.states());
  result.marking_ = markingOf(rule);
  decltype(letters_) absent{};
  for (unsigned block = 0; block < plain.lifeLike().table().size(); ++block) {
    const TransitionSet transition = result.transitionOf(block);
    const std::size_t center = transition.survival ? 1 : 0;
    const auto count = static_cast<std::size_t>(transition.count);
    (plain.lifeLike().table()[block] ? result.letters_ : absent)[center][count] |= transition.letters;
    if ((result.letters_[center][count] & absent[center][count]) != 0) return std::nullopt;
  }
  return result;
}

TransitionSet IsotropicRule::transitionOf(unsigned block) const {
  return {(block & kCenterBit) != 0, std::popcount(block & neighbors_),
          1U << (hasLetters() ? henselIndex(block) : 0)};
}

int IsotropicRule::maxCount() const { return std::popcount(neighbors_); }

unsigned IsotropicRule::allLetters(int count) const { return hasLetters() ? allArrangements(count) : 1; }

unsigned IsotropicRule::letters(bool survival, int count) const {
  return letters_[survival ? 1 : 0].at(static_cast<std::size_t>(count));
}

void IsotropicRule::toggle(const TransitionSet& transitions) {
  if (transitions.count > maxCount()) return;
  const unsigned wanted = transitions.letters & allLetters(transitions.count);
  unsigned& present = letters_[transitions.survival ? 1 : 0].at(static_cast<std::size_t>(transitions.count));
  present = (present & wanted) == wanted ? present & ~wanted : present | wanted;
}

Rule IsotropicRule::rule() const {
  const auto listOf = [this](bool survival) {
    std::string list;
    for (int count = 0; count <= maxCount(); ++count) {
      const unsigned chosen = letters(survival, count);
      if (chosen != 0) list += std::to_string(count);
      if (chosen == allLetters(count)) continue;
      const std::string_view known = henselLetters(count);
      for (std::size_t index = 0; index < known.size(); ++index) {
        if ((chosen >> index & 1) != 0) list += known[index];
      }
    }
    return list;
  };
  const std::string_view suffix = hasLetters() ? "" : neighbors_ == kHexagonalNeighbors ? "H" : "V";
  const std::string text = fmt::format("B{}/S{}/C{}{}", listOf(false), listOf(true), states_, suffix);
  return withMarking(parseRule(text).rule, marking_);
}

unsigned blockOfLetter(int count, int letterIndex) {
  // The largest such block has its live cells as near the top left as they can be.
  unsigned block = kMooreNeighbors;
  while (block > 0 && (std::popcount(block) != count || henselIndex(block) != letterIndex))
    block = (block - 1) & kMooreNeighbors;
  return block;
}

}  // namespace vklife
