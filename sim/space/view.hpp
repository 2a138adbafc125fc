#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/space/big_geometry.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {

// A part of the universe, in square texels that are 2^level cells wide.
struct Viewport {
  // The corner is a multiple of the texel's side.
  BigPoint corner;
  int level = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  std::size_t texelCount() const { return std::size_t{width} * height; }
  // Uses the fewest whole texels that hold these cells.
  static Viewport covering(const BigRect& cells, int level);

  BigRect extent() const {
    return {corner, corner + BigPoint(Count(width) << level, Count(height) << level)};
  }
  // Drops the texels that lie wholly outside `area`, and splits any that 64 bits could not span.
  Viewport within(const Rect& area) const;
  // Use this only on what within() has returned.
  Rect cells() const { return extent().within(kEverywhere.grown(kCoordinateLimit)); }

  friend bool operator==(const Viewport&, const Viewport&) = default;
};

// What a viewport shows, row by row.
// At level 0 a texel is a cell: 0 if it is long dead, 1 if it is alive, and n if it died n - 1 generations
// ago. A Generations rule's dying states are the first of those ages, and under a rule table it is the state.
// Above level 0 a texel is 255 times the square root of its density, and never 0 unless it is empty.
struct View {
  Viewport viewport;
  std::vector<std::uint8_t> texels;
  // With trails, the ages go on past the dying states.
  bool hasTrails = false;
};

// Returns the texel for a square that is not empty, given the share of its cells that are not dead.
std::uint8_t shadeOf(double density);

View viewOf(const Pattern& pattern, const Viewport& viewport);

// Gives `view` the trails of cells that showed in `earlier`, as if they had died `generations` ago at most.
void addTrails(View& view, const View& earlier, const Count& generations, int states);

}  // namespace vklife
