#pragma once

#include <optional>
#include <string>

#include "sim/space/big_geometry.hpp"
#include "sim/space/topology.hpp"

namespace vklife {

// A finite grid for a pattern that has none, with room to grow.
struct FittedGrid {
  Topology topology;
  // The pattern must move this far to be near the origin, where grids are.
  Point offset;

  std::string notice() const;
};
// Throws InputError if the pattern reaches beyond 64-bit coordinates.
FittedGrid fitGrid(const std::optional<BigRect>& bounds, Edges edges);

}  // namespace vklife
