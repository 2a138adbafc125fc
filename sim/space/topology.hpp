#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/space/geometry.hpp"

namespace vklife {

// How a grid's edges join. The values are shared with shaders/common/topology.glsl.
enum class Edges : std::uint8_t {
  Plane,           // The edges do not join, and the outside is dead.
  Torus,           //
  KleinTopTwist,   // :Kw*,h: x is reversed across the top and bottom
  KleinSideTwist,  // :Kw,h*: y is reversed across the sides
  CrossSurface,    // Both pairs of edges are twisted.
  Sphere,          // The top joins the left side, and the bottom the right.
};

// This is Golly's limit on a side of a bounded grid.
constexpr std::int64_t kLongestSide = 2'000'000'000;

// The default is the unbounded plane.
struct Topology {
  Edges edges = Edges::Plane;
  // A side of 0 is infinite; only a plane or torus may have one.
  Size size{};
  // Crossing the bottom adds x, and crossing the right side adds y. At most one is not 0. On a torus it is
  // less than the side; on a Klein bottle it is 0 or 1, along the twisted edges.
  Point shift{};
  // Files and options always centre a grid on the origin.
  Point center{};

  static Topology torus(Size size) { return {Edges::Torus, size}; }
  static Topology plane(Size size) { return {Edges::Plane, size}; }

  bool finite() const { return size.width > 0 && size.height > 0; }
  bool unbounded() const { return size.width == 0 && size.height == 0; }
  // An infinite side spans kEverywhere.
  Rect area() const;
  // Returns the cell of the grid that `cell` stands for, or nothing beyond a plane's edge.
  std::optional<Point> resolve(Point cell) const;

  // Keeps the kind of grid, but the unbounded plane becomes a torus. The size is finite. Throws InputError.
  Topology resized(Size to) const;

  // The suffix is Golly's, such as ":T100,80", and is empty for the unbounded plane.
  std::string suffix() const;
  // The description is for people, such as "100 x 80 torus".
  std::string description() const;

  friend bool operator==(const Topology&, const Topology&) = default;
};

}  // namespace vklife
