#pragma once

#include <cstddef>
#include <vector>

#include "sim/rules/rule.hpp"

namespace vklife {

// A value for each cell of a rectangle.
template <typename Value>
class CellArray {
 public:
  explicit CellArray(const Rect& area)
      : area_(area), values_(static_cast<std::size_t>(area.width * area.height)) {}

  const Rect& area() const { return area_; }
  Value& at(std::int64_t x, std::int64_t y) { return values_[indexOf(x, y)]; }
  const Value& at(std::int64_t x, std::int64_t y) const { return values_[indexOf(x, y)]; }

 private:
  std::size_t indexOf(std::int64_t x, std::int64_t y) const {
    return static_cast<std::size_t>((y - area_.y) * area_.width + (x - area_.x));
  }

  Rect area_;
  std::vector<Value> values_;
};

using StateGrid = CellArray<State>;

// Returns the next states of all but a border as wide as the rule's range.
StateGrid nextGeneration(const StateGrid& cells, const Rule& rule, std::uint64_t generation,
                         Point gridCorner);

}  // namespace vklife
