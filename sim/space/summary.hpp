#pragma once

#include <cstdint>
#include <optional>

#include "sim/space/big_geometry.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {

struct Summary {
  // Dying cells count too.
  Count population;
  std::optional<BigRect> bounds;
  // The hash depends only on the cells and their coordinates. It is missing if they are too many to visit.
  std::optional<std::uint64_t> hash = 0;

  // Returns the part of the bounds that 64 bits can reach, which is empty if nothing lives.
  Rect nearBounds() const { return bounds ? bounds->within() : Rect{}; }
  // Adds the summary of other cells, none of which are among these.
  Summary& operator+=(const Summary& part);

  friend bool operator==(const Summary&, const Summary&) = default;
};

Summary summaryOf(const Pattern& pattern);

// A pattern's hash is the sum of these. The corner's x must be a tile's, but its y may be any.
std::uint64_t hashOfTile(Point corner, const Tile& tile);

}  // namespace vklife
