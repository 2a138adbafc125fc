#include "sim/space/view.hpp"

#include <algorithm>
#include <cmath>

namespace vklife {

Viewport Viewport::covering(const Rect& cells, int level) {
  const auto texels = [&](std::int64_t first, std::int64_t end) {
    return static_cast<std::uint32_t>(((end - 1) >> level) - (first >> level) + 1);
  };
  return {{cells.x >> level << level, cells.y >> level << level},
          level,
          texels(cells.x, cells.right()),
          texels(cells.y, cells.bottom())};
}

Viewport Viewport::within(const Rect& area) const {
  const Rect part = intersection(cells(), area);
  return part.empty() ? Viewport{corner, level} : covering(part, level);
}

View viewOf(const Pattern& pattern, const Viewport& viewport) {
  const Rect visible = viewport.cells();
  std::vector<std::uint64_t> counts(viewport.texelCount());
  pattern.forEachRun([&](const Run& run) {
    const Rect part = intersection(visible, {run.start.x, run.start.y, run.length, 1});
    for (std::int64_t x = part.x; x < part.right(); ++x) {
      const std::int64_t texel =
          ((part.y - visible.y) >> viewport.level) * viewport.width + ((x - visible.x) >> viewport.level);
      counts[static_cast<std::size_t>(texel)] += viewport.level == 0 ? run.state : 1U;
    }
  });

  View view{viewport, std::vector<std::uint8_t>(counts.size())};
  std::ranges::transform(counts, view.texels.begin(), [&](std::uint64_t count) {
    if (viewport.level == 0 || count == 0) return static_cast<std::uint8_t>(count);
    const double shade = std::ldexp(255 * std::sqrt(static_cast<double>(count)), -viewport.level);
    return static_cast<std::uint8_t>(std::max(1L, std::lround(shade)));
  });
  return view;
}

void addTrails(View& view, const View& earlier, std::uint64_t generations, int states) {
  if (view.viewport.level != 0 || earlier.viewport.level != 0 || generations > 255) return;
  const Rect both = intersection(view.viewport.cells(), earlier.viewport.cells());
  const auto rowOf = [&](auto& source, std::int64_t y) {
    const Viewport& port = source.viewport;
    return source.texels.data() + (y - port.corner.y) * port.width + (both.x - port.corner.x);
  };
  const auto elapsed = static_cast<int>(generations);
  for (std::int64_t y = both.y; y < both.bottom(); ++y) {
    std::uint8_t* now = rowOf(view, y);
    const std::uint8_t* before = rowOf(earlier, y);
    for (std::int64_t x = 0; x < both.width; ++x) {
      const int age = before[x] + elapsed;
      const bool fades = now[x] == 0 && before[x] != 0 && age >= states && age <= 255;
      now[x] = fades ? static_cast<std::uint8_t>(age) : now[x];
    }
  }
  view.hasTrails = true;
}

}  // namespace vklife
