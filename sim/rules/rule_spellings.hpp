#pragma once

#include <optional>
#include <string_view>

#include "sim/rules/rule.hpp"

// The spellings that parseRule chooses between. They take text with no blanks and no grid suffix.
namespace vklife {

// B/S, S/B and Generations, with Hensel's letters or a last V or H.
Rule parseCountRule(std::string_view text);

// What follows "MAP".
Rule parseMapRule(std::string_view text);

// The number of states in "4", "C4" or "G4".
int parseStateCount(std::string_view text);

// The notation of a well-known rule, whatever the letter case of its name and the marks between its words.
std::optional<std::string_view> notationOfName(std::string_view name);

}  // namespace vklife
