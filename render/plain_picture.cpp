#include "render/plain_picture.hpp"

#include <algorithm>

#include "sim/base/errors.hpp"

namespace vklife {
namespace {

constexpr std::uint32_t kLargestCellPixels = 16;
constexpr std::uint32_t kLeastPixelsForLines = 6;

BigRect cellsToDraw(Engine& engine, const std::optional<Rect>& region) {
  constexpr int kMargin = 2;
  const BigRect wanted =
      region ? *region : engine.summarize(kEverywhere).bounds.value_or(Rect::centered({8, 8})).grown(kMargin);
  return engine.topology().unbounded() ? wanted : wanted.within(engine.topology().area());
}

}  // namespace

Bitmap plainPictureOf(Engine& engine, const std::optional<Rect>& region, std::uint32_t longestSide,
                      const ColorScheme& scheme) {
  const BigRect cells = cellsToDraw(engine, region);
  if (cells.empty()) throw InputError("That region has no cell of the grid, so there is nothing to draw.");
  // Texels are aligned, so the cells may reach into one more than their number suggests.
  const Count side = std::max(cells.width, cells.height);
  const int level = side <= longestSide ? 0 : ((side - 1) / (longestSide - 1)).bitWidth();
  const View view = engine.view(Viewport::covering(cells, level));
  const glm::uvec2 texels(view.viewport.width, view.viewport.height);
  const std::uint32_t zoom = std::min(longestSide / std::max(texels.x, texels.y), kLargestCellPixels);
  const bool lined = level == 0 && zoom >= kLeastPixelsForLines;
  const Palette palette = level == 0 ? cellPalette(engine.rule(), 0, scheme) : densityPalette(scheme);

  Bitmap picture{texels * zoom, {}};
  picture.pixels.reserve(std::size_t{picture.size.x} * picture.size.y);
  for (std::uint32_t y = 0; y < picture.size.y; ++y) {
    for (std::uint32_t x = 0; x < picture.size.x; ++x) {
      const bool onLine = lined && (x % zoom == 0 || y % zoom == 0);
      picture.pixels.push_back(onLine ? scheme.gridLine
                                      : palette[view.texels[std::size_t{y / zoom} * texels.x + x / zoom]]);
    }
  }
  return picture;
}

}  // namespace vklife
