#pragma once

#include <cstdint>
#include <optional>

#include "sim/space/pattern.hpp"

namespace vklife {

struct Summary {
  // Dying cells count too.
  std::uint64_t population = 0;
  std::optional<Rect> bounds;
  // The hash depends only on the cells and their coordinates.
  std::uint64_t hash = 0;

  friend bool operator==(const Summary&, const Summary&) = default;
};

Summary summaryOf(const Pattern& pattern);

}  // namespace vklife
