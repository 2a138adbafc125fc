#pragma once

#include "sim/space/pattern.hpp"

namespace vklife {

// One of the eight ways to lay a pattern down. It works about the top left corner of the cell (0, 0): first
// x and y are swapped, and then each is mirrored.
struct Orientation {
  bool swapsAxes = false;
  bool mirrorsX = false;
  bool mirrorsY = false;

  // Composes this orientation with `next`, which is applied second.
  Orientation then(const Orientation& next) const;
  Rect appliedTo(Rect rect) const;

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

constexpr Orientation kClockwise{true, true, false};
constexpr Orientation kAnticlockwise{true, false, true};
constexpr Orientation kFlipAcross{false, true, false};
constexpr Orientation kFlipDown{false, false, true};

// Lays the cells of `box` down in another place and orientation.
struct Placing {
  Rect box;
  Orientation orientation;
  // The box has this corner once it is placed.
  Point corner;

  // Turns about the box's middle. Turning twice brings the box back exactly, whatever its sides.
  static Placing inPlace(const Rect& box, const Orientation& orientation);
  static Placing centeredOn(const Rect& box, const Orientation& orientation, Point middle);

  Rect target() const { return appliedTo(box); }
  Rect appliedTo(const Rect& part) const;
  Pattern appliedTo(const Pattern& cells) const;
};

}  // namespace vklife
