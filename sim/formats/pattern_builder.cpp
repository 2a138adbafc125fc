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

void requireTilesWithinLimit(std::uint64_t tiles, std::uint64_t tileLimit) {
  if (tiles > kMaxTiles)
    throw InputError(fmt::format("the pattern is past the limit of {} tiles of 64x64 cells", kMaxTiles));
  if (tiles > tileLimit)
    throw InputError(fmt::format(
        "the pattern is past the limit of {} tiles of 64x64 cells for this much text", tileLimit));
}

Pattern PatternBuilder::take() {
  const std::uint64_t tileLimit = tileLimitFor(input_.bytesRead());
  requireTilesWithinLimit(longRunTiles_.earlierBands + longRunTiles_.band, tileLimit);
  for (const Run& run : longRuns_) addAcrossTiles(run);
  storeRow();
  drawSparseRows(tileLimit);
  requireTilesWithinLimit(tiles_, tileLimit);
  return std::move(pattern_);
}

void PatternBuilder::addSlowPath(const Run& run) {
  constexpr std::int64_t kLongRun = 16 * kTileSize;
  requireInRange({run.start.x, run.start.y, run.length, 1});
  if (run.length < kLongRun) {
    addAcrossTiles(run);
  } else {
    deferLongRun(run);
  }
}

// A few long runs can need gigabytes, so they are all counted before any is stored. They arrive in reading
// order, and a band of 64 rows needs at least as many tiles as its fullest row.
void PatternBuilder::deferLongRun(const Run& run) {
  const Point last = longRuns_.empty() ? run.start : longRuns_.back().start;
  if (last.y != run.start.y) longRunTiles_.row = 0;
  if (tileCorner(last).y != tileCorner(run.start).y)
    longRunTiles_ = {.earlierBands = longRunTiles_.earlierBands + longRunTiles_.band};
  longRunTiles_.row += static_cast<std::uint64_t>(run.length / kTileSize) *
                       static_cast<std::uint64_t>(std::bit_width(run.state));
  longRunTiles_.band = std::max(longRunTiles_.band, longRunTiles_.row);
  requireRoomFor(longRunTiles_.earlierBands + longRunTiles_.band);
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
      tiles_ > eagerTileLimitFor(input_.bytesRead()) + 2 * (longRunTiles_.earlierBands + longRunTiles_.band);
  for (std::uint32_t plane = planes_; plane-- > 0;) {
    const PlaneRow row{tileCorner(rowStart_), plane, static_cast<std::uint32_t>(withinTile(rowStart_.y)),
                       std::exchange(row_[plane], 0)};
    if (row.cells != 0) sparse ? sparseRows_.push_back(row) : draw(row);
  }
  if (sparseRows_.size() >= kMaxTiles) drawSparseRows(kMaxTiles);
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

void PatternBuilder::drawSparseRows(std::uint64_t maxTiles) {
  // Each tile's highest plane comes first.
  std::ranges::sort(sparseRows_, {},
                    [](const PlaneRow& row) { return std::tuple(row.corner.y, row.corner.x, ~row.plane); });
  std::uint64_t tiles = tiles_;
  for (std::size_t index = 0; index < sparseRows_.size(); ++index) {
    const PlaneRow& row = sparseRows_[index];
    const bool first = index == 0 || sparseRows_[index - 1].corner != row.corner;
    if (first && !pattern_.tiles().contains(row.corner)) tiles += row.plane + 1;
  }
  requireTilesWithinLimit(tiles, maxTiles);
  for (const PlaneRow& row : std::exchange(sparseRows_, {})) draw(row);
}

Tile& PatternBuilder::tileAt(Point corner) {
  if (tiles_ > kFirstRecentColumns) recent_.resize(kRecentColumns);
  auto& [known, tile] = recent_[static_cast<std::size_t>(corner.x >> kTileShift) & (recent_.size() - 1)];
  if (tile == nullptr || known != corner) {
    known = corner;
    tile = &pattern_.tileAt(corner);
  }
  return *tile;
}

void PatternBuilder::requireRoomFor(std::uint64_t tiles) const {
  input_.requireBudgetFor(tiles);
  requireTilesWithinLimit(tiles);
}

}  // namespace vklife
