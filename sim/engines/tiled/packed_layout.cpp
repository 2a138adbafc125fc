#include "sim/engines/tiled/packed_layout.hpp"

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/engines/tuning.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {
namespace {

constexpr std::int64_t kMargin = PackedShape::kMaxGenerations;
// These keep every index and count of workgroups within what any device takes.
constexpr std::uint64_t kMostBufferBytes = (std::uint64_t{1} << 31) - 1;
constexpr std::int64_t kMostBandRows = std::int64_t{1} << 17;

}  // namespace

PackedLayout::PackedLayout(const Topology& topology, int planes, const gpu::DeviceInfo& device) {
  const Rect grid = topology.area();
  deadEdges = topology.edges == Edges::Plane;
  sideMargins = topology.edges == Edges::Torus && (grid.x % kTileSize != 0 || grid.width % kBlockCells != 0);
  const Rect stored = grid.grown(sideMargins ? kMargin : 0);
  left = tileCorner(stored.corner()).x;
  columns = divideRoundingUp(stored.right() - left, kBlockCells);
  rowBytes = static_cast<std::uint64_t>(columns * planes) * kBlockBytes;

  const auto rowsThatFit =
      static_cast<std::int64_t>(std::min(device.maxBufferBytes, kMostBufferBytes) / rowBytes);
  if (grid.height <= std::min(rowsThatFit, kMostBandRows)) {
    bands = {grid};
    return;
  }
  marginRows = kMargin;
  const std::int64_t mostRows = std::min(rowsThatFit - 2 * marginRows, kMostBandRows) & -kTileSize;
  if (mostRows <= 0)
    throw InputError(fmt::format("a grid {} cells wide is too wide for {}", grid.width, device.name));
  // Bands of about one height keep the device equally full.
  const std::int64_t top = tileCorner(grid.corner()).y;
  const std::int64_t span = grid.bottom() - top;
  const std::int64_t rows = divideRoundingUp(span, divideRoundingUp(span, mostRows) * kTileSize) * kTileSize;
  for (std::int64_t y = top; y < grid.bottom(); y += rows)
    bands.push_back(intersection(grid, {grid.x, y, grid.width, rows}));
}

}  // namespace vklife
