#pragma once

#include <array>
#include <string_view>

#include "sim/rules/rule.hpp"

// History, Super and Investigator add states to a two-state rule, for marking a pattern up.
namespace vklife {

inline constexpr std::array kMarkings{Marking::History, Marking::Super, Marking::Investigator};

// Returns the word that ends such a rule's name.
std::string_view wordOf(Marking marking);
Marking markingOf(const Rule& rule);

// Throws InputError unless `plain` is a Life-like rule of two states that does not alternate.
Rule markedRule(const Rule& plain, Marking marking);

// Gives the state that each state becomes when a pattern goes from one marking to another, so that the same
// cells are alive.
StateMap conversionBetween(Marking from, Marking to);
// A table without markers gives the states meanings of its own, so they go to it as they are.
StateMap conversionBetween(const Rule& from, const Rule& to);

}  // namespace vklife
