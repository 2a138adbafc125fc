#pragma once

#include <algorithm>
#include <cstdint>

namespace vklife {

// Coordinates are Golly's: x grows right and y down.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
  std::int64_t width = 0;
  std::int64_t height = 0;

  double area() const { return static_cast<double>(width) * static_cast<double>(height); }

  friend bool operator==(const Size&, const Size&) = default;
};

struct Rect {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  // Centres a rectangle on the origin, with the rounding that Golly uses for a bounded grid.
  static Rect centered(Size size) { return {-(size.width / 2), -(size.height / 2), size.width, size.height}; }
  static Rect between(Point low, Point end) { return {low.x, low.y, end.x - low.x, end.y - low.y}; }

  static Rect ofCell(Point cell) { return {cell.x, cell.y, 1, 1}; }

  // These are one past the last column and row.
  std::int64_t right() const { return x + width; }
  std::int64_t bottom() const { return y + height; }
  Point corner() const { return {x, y}; }
  Size size() const { return {width, height}; }
  bool empty() const { return width <= 0 || height <= 0; }
  double area() const { return empty() ? 0.0 : size().area(); }
  bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
  bool contains(const Rect& r) const {
    return r.x >= x && r.right() <= right() && r.y >= y && r.bottom() <= bottom();
  }
  Point middle() const { return {x + width / 2, y + height / 2}; }
  Rect moved(Point offset) const { return {x + offset.x, y + offset.y, width, height}; }
  Rect grown(std::int64_t margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }

  friend bool operator==(const Rect&, const Rect&) = default;
};

inline Rect intersection(const Rect& a, const Rect& b) {
  const Rect both = Rect::between({std::max(a.x, b.x), std::max(a.y, b.y)},
                                  {std::min(a.right(), b.right()), std::min(a.bottom(), b.bottom())});
  return both.empty() ? Rect{} : both;
}

// Returns the smallest rectangle that contains both.
inline Rect boundingBoxOf(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return Rect::between({std::min(a.x, b.x), std::min(a.y, b.y)},
                       {std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())});
}

// Files and edits must stay within this distance of the origin. The rest of the 64-bit range is a margin that
// no run on flat tiles can cross.
constexpr std::int64_t kCoordinateLimit = std::int64_t{1} << 60;
constexpr Rect kEditable{-kCoordinateLimit, -kCoordinateLimit, 2 * kCoordinateLimit, 2 * kCoordinateLimit};
constexpr const char* kBeyondEditable = "Cells can be read and edited only within 2^60 of the origin.";
// The largest area that 64-bit code works in. As an argument, it means the whole universe.
constexpr Rect kEverywhere{-2 * kCoordinateLimit, -2 * kCoordinateLimit, 4 * kCoordinateLimit,
                           4 * kCoordinateLimit};

// The remainder is never negative.
inline std::int64_t floorMod(std::int64_t value, std::int64_t modulus) {
  const std::int64_t remainder = value % modulus;
  return remainder < 0 ? remainder + modulus : remainder;
}

inline std::int64_t floorDiv(std::int64_t value, std::int64_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

template <typename Integer>
constexpr Integer divideRoundingUp(const Integer& value, const Integer& divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace vklife
