#pragma once

#include <optional>
#include <string_view>

#include "sim/session/initial_state.hpp"

namespace vklife {

// The cells that show a rule well: a soup, or a built-in pattern.
struct Start {
  double density = 0;
  // If this is not 0, the soup is a square of this side in the middle of the grid.
  std::int64_t side = 0;
  // This is a file of assets/patterns, without its extension.
  std::string_view pattern{};

  bool fillsTheGrid() const { return pattern.empty() && side == 0; }
  Edit editOn(const Topology& grid, std::uint64_t seed) const;
};

// Every preset has a start. Other rules have none.
std::optional<Start> startOfPreset(const Rule& rule);

}  // namespace vklife
