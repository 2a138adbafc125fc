#include "sim/formats/pattern_builder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/format.h>

#include "sim/formats/limits.hpp"

namespace vklife {

void requireInRange(const Rect& box) {
  if (!kReadableArea.contains(box)) {
    throw InputError("the pattern reaches past the limit of 2^60 cells from the origin");
  }
}

void requireFewTiles(std::uint64_t tiles) {
  if (tiles > kMostTiles)
    throw InputError(fmt::format("the pattern is past the limit of {} tiles of 64x64 cells", kMostTiles));
}

Pattern PatternBuilder::take() {
  requirePaidFor(promised_.earlierBands + promised_.band);
  for (const Run& run : longRuns_) addAcrossTiles(run);
  storeRow();
  requirePaidFor(tiles_);
  return std::move(pattern_);
}

void PatternBuilder::addElsewhere(const Run& run) {
  constexpr std::int64_t kLongRun = 16 * kTileSize;
  requireInRange({run.start.x, run.start.y, run.length, 1});
  if (run.length < kLongRun) {
    addAcrossTiles(run);
  } else {
    postpone(run);
  }
}

// A few long runs can ask for gigabytes, so they are counted before any is drawn. They come in reading
// order, and a band of 64 rows needs at least the tiles of its fullest row.
void PatternBuilder::postpone(const Run& run) {
  const Point last = longRuns_.empty() ? run.start : longRuns_.back().start;
  if (last.y != run.start.y) promised_.row = 0;
  if (tileCorner(last).y != tileCorner(run.start).y)
    promised_ = {.earlierBands = promised_.earlierBands + promised_.band};
  promised_.row += static_cast<std::uint64_t>(run.length / kTileSize) *
                   static_cast<std::uint64_t>(std::bit_width(run.state));
  promised_.band = std::max(promised_.band, promised_.row);
  requireRoomFor(promised_.earlierBands + promised_.band);
  longRuns_.push_back(run);
}

void PatternBuilder::addAcrossTiles(const Run& run) {
  const std::int64_t end = run.start.x + run.length;
  for (std::int64_t x = run.start.x; x < end;) {
    if (const Point start{x & -kTileSize, run.start.y}; start != rowStart_) {
      storeRow();
      rowStart_ = start;
      rowLength_ = std::min(kTileSize, kCoordinateLimit + 1 - start.x);
    }
    const std::int64_t count = std::min(end, rowStart_.x + kTileSize) - x;
    addToRow(bitSpan(x - rowStart_.x, count), run.state);
    x += count;
  }
}

void PatternBuilder::storeRow() {
  std::size_t planes = planes_;
  while (planes > 0 && row_[planes - 1] == 0) --planes;
  if (planes == 0) return;
  const Point corner = tileCorner(rowStart_);
  Tile& tile = tileAt(corner);
  if (tile.planes.size() < planes) {
    tiles_ += planes - tile.planes.size();
    requireRoomFor(tiles_);
    tile.planes.reserve(planes);
    tile.planes.resize(planes);
  }
  const auto y = static_cast<std::size_t>(rowStart_.y - corner.y);
  for (std::size_t p = 0; p < planes; ++p) tile.planes[p][y] |= row_[p];
  row_ = {};
}

Tile& PatternBuilder::tileAt(Point corner) {
  auto& [known, tile] = recent_[static_cast<std::size_t>(corner.x >> kTileShift) % kRecentColumns];
  if (tile == nullptr || known != corner) {
    known = corner;
    tile = &pattern_.tileAt(corner);
  }
  return *tile;
}

void PatternBuilder::requireRoomFor(std::uint64_t tiles) const {
  input_.requireBudgetFor(tiles);
  requireFewTiles(tiles);
}

void PatternBuilder::requirePaidFor(std::uint64_t tiles) const {
  requireFewTiles(tiles);
  if (const std::uint64_t limit = tilesPaidBy(input_.bytesRead()); tiles > limit) {
    throw InputError(
        fmt::format("the pattern is past the limit of {} tiles of 64x64 cells for this much text", limit));
  }
}

}  // namespace vklife
