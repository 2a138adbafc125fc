#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/rules/rule.hpp"
#include "sim/space/topology.hpp"

namespace vklife {

struct ParsedRule {
  Rule rule;
  std::optional<Topology> topology;
  // In LifeHistory and LifeSuper, a file's odd states are alive, and the rest are markers to drop.
  bool oddStatesLive = false;
};

// Reads a rule in any of its spellings or by name, with or without a grid suffix. Throws InputError.
ParsedRule parseRule(std::string_view text);

// Reads a grid suffix without its colon, such as "T100,80". Throws InputError.
Topology parseGrid(std::string_view text);

// The counts are over all 8 neighbours. Throws InputError for B0 with more than two states.
Rule ruleFromCounts(NeighborCounts counts, int states = 2);

// Works like ruleFromCounts. The rule is spelled as a MAP rule unless counts can express it.
Rule ruleFromTable(const BlockTable& table, int states);

struct NamedRule {
  std::string_view name;
  std::string_view notation;
  std::string_view description;
};

// Life comes first. parseRule accepts all these names.
std::span<const NamedRule> namedRules();

}  // namespace vklife
