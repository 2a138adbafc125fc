#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/formats/limits.hpp"
#include "sim/formats/streams/text_input.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {

// Collects the cells that a reader finds, and enforces the limits on coordinates and tiles. For speed, it
// accumulates a whole row of a tile before it looks the tile up.
class PatternBuilder {
 public:
  // The limit on tiles depends on how much of `input` has been read.
  explicit PatternBuilder(const TextInput& input) : input_(input) {}

  // The run must not be empty or dead. It may overlap earlier runs only if they have the same state.
  void add(const Run& run) {
    const std::int64_t x = run.start.x - rowStart_.x;
    if (run.start.y == rowStart_.y && x >= 0 && x + run.length <= rowLength_) {
      addToRow(bitSpan(x, run.length), run.state);
    } else {
      addSlowPath(run);
    }
  }

  Pattern take();

 private:
  // These are powers of two.
  static constexpr std::size_t kFirstRecentColumns = 8;
  static constexpr std::size_t kRecentColumns = 4096;

  struct PlaneRow {
    Point corner;
    std::uint32_t plane;
    std::uint32_t y;
    std::uint64_t cells;
  };

  void addToRow(std::uint64_t cells, State state) {
    while (state >> planes_ != 0) ++planes_;
    for (std::size_t p = 0; p < planes_; ++p) row_[p] |= cells * (state >> p & 1U);
  }
  void addSlowPath(const Run& run);
  void deferLongRun(const Run& run);
  void addAcrossTiles(const Run& run);
  void storeRow();
  void draw(const PlaneRow& row);
  void drawSparseRows(std::uint64_t maxTiles);
  Tile& tileAt(Point corner);
  void requireRoomFor(std::uint64_t tiles) const;

  const TextInput& input_;
  Pattern pattern_;
  std::uint64_t tiles_ = 0;
  // Allocating millions of tiles takes many seconds, so a sparse pattern's rows are buffered here until the
  // limits have been checked.
  std::vector<PlaneRow> sparseRows_;
  std::vector<Run> longRuns_;
  // A lower bound for the tiles that the long runs will need. A band is one row of tiles.
  struct LongRunTiles {
    std::uint64_t earlierBands = 0;
    std::uint64_t band = 0;
    std::uint64_t row = 0;
  } longRunTiles_;
  // A direct-mapped cache of the last tile in each column, since the next 63 rows will need the same tile.
  // It starts small, since clearing all of it would take longer than reading a small pattern.
  std::vector<std::pair<Point, Tile*>> recent_{kFirstRecentColumns};
  Point rowStart_;
  // This many cells of the row are within the limit on coordinates.
  std::int64_t rowLength_ = kTileSize;
  std::array<std::uint64_t, 8> row_{};
  // No state so far has needed more planes than this.
  unsigned planes_ = 1;
};

// Throws InputError unless all of `box` is within kCoordinateLimit of the origin.
void requireInRange(const Rect& box);
// Throws InputError if `tiles` exceeds kMaxTiles, or the lower limit that the length of the text allows.
void requireTilesWithinLimit(std::uint64_t tiles, std::uint64_t tileLimit = kMaxTiles);

}  // namespace vklife
