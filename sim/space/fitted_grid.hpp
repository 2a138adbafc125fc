#pragma once

#include <optional>
#include <string>

#include "sim/space/topology.hpp"

namespace vklife {

// A finite grid for a pattern that has none, with room to grow.
struct FittedGrid {
  Topology topology;
  // The pattern must move this far to be near the origin, where grids are.
  Point offset;

  std::string notice() const;
};
FittedGrid fitGrid(const std::optional<Rect>& bounds, Edges edges);

}  // namespace vklife
