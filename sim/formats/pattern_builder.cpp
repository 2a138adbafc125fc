#include "sim/formats/pattern_builder.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "sim/formats/limits.hpp"

namespace vklife {

void requireInRange(const Rect& box) {
  if (!kReadableArea.contains(box)) {
    throw InputError("the pattern reaches past the limit of 2^60 cells from the origin");
  }
}

void requireFewTiles(std::uint64_t tiles, std::uint64_t paid) {
  if (tiles > kMostTiles)
    throw InputError(fmt::format("the pattern is past the limit of {} tiles of 64x64 cells", kMostTiles));
  if (tiles > paid)
    throw InputError(
        fmt::format("the pattern is past the limit of {} tiles of 64x64 cells for this much text", paid));
}

Pattern PatternBuilder::take() {
  const std::uint64_t paid = tilesPaidBy(input_.bytesRead());
  requireFewTiles(promised_.earlierBands + promised_.band, paid);
  for (const Run& run : longRuns_) addAcrossTiles(run);
  storeRow();
  drawSparseRows(paid);
  requireFewTiles(tiles_, paid);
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
  // The tiles of long runs have been checked already.
  const bool sparse =
      tiles_ > tilesAllocatedFor(input_.bytesRead()) + 2 * (promised_.earlierBands + promised_.band);
  for (std::uint32_t plane = planes_; plane-- > 0;) {
    const PlaneRow row{tileCorner(rowStart_), plane, static_cast<std::uint32_t>(withinTile(rowStart_.y)),
                       std::exchange(row_[plane], 0)};
    if (row.cells != 0) sparse ? sparseRows_.push_back(row) : draw(row);
  }
  if (sparseRows_.size() >= kMostTiles) drawSparseRows(kMostTiles);
}

void PatternBuilder::draw(const PlaneRow& row) {
  std::vector<Tile::Plane>& planes = tileAt(row.corner).planes;
  if (planes.size() <= row.plane) {
    tiles_ += row.plane + 1 - planes.size();
    requireRoomFor(tiles_);
    planes.reserve(row.plane + 1);
    planes.resize(row.plane + 1);
  }
  planes[row.plane][row.y] |= row.cells;
}

void PatternBuilder::drawSparseRows(std::uint64_t mostTiles) {
  // Each tile's highest plane comes first.
  std::ranges::sort(sparseRows_, {},
                    [](const PlaneRow& row) { return std::tuple(row.corner.y, row.corner.x, ~row.plane); });
  std::uint64_t tiles = tiles_;
  for (std::size_t index = 0; index < sparseRows_.size(); ++index) {
    const PlaneRow& row = sparseRows_[index];
    const bool first = index == 0 || sparseRows_[index - 1].corner != row.corner;
    if (first && !pattern_.tiles().contains(row.corner)) tiles += row.plane + 1;
  }
  requireFewTiles(tiles, mostTiles);
  for (const PlaneRow& row : std::exchange(sparseRows_, {})) draw(row);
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

}  // namespace vklife
