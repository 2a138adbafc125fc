#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "sim/formats/text_input.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {

// Collects the cells that a reader finds, within the limits on coordinates and tiles. It gathers a row of
// a tile before it looks the tile up, which is what makes reading fast.
class PatternBuilder {
 public:
  // `input` tells how much text has paid for the tiles.
  explicit PatternBuilder(const TextInput& input) : input_(input) {}

  // The run is not empty and not dead. It may overlap earlier ones only in the same state.
  void add(const Run& run) {
    const std::int64_t x = run.start.x - rowStart_.x;
    if (run.start.y == rowStart_.y && x >= 0 && x + run.length <= rowLength_) {
      addToRow(bitSpan(x, run.length), run.state);
    } else {
      addElsewhere(run);
    }
  }

  Pattern take();

 private:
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
  void addElsewhere(const Run& run);
  void postpone(const Run& run);
  void addAcrossTiles(const Run& run);
  void storeRow();
  void draw(const PlaneRow& row);
  void drawSparseRows(std::uint64_t mostTiles);
  Tile& tileAt(Point corner);
  void requireRoomFor(std::uint64_t tiles) const;

  const TextInput& input_;
  Pattern pattern_;
  std::uint64_t tiles_ = 0;
  // Allocating millions of tiles takes many seconds, so a sparse pattern's rows wait here for the limits'
  // check.
  std::vector<PlaneRow> sparseRows_;
  std::vector<Run> longRuns_;
  // The fewest tiles that the long runs will need.
  struct Promised {
    std::uint64_t earlierBands = 0;
    std::uint64_t band = 0;
    std::uint64_t row = 0;
  } promised_;
  // Each column's last tile is cached, modulo the size, since the next 63 rows will want it again.
  std::vector<std::pair<Point, Tile*>> recent_{kRecentColumns};
  Point rowStart_;
  // This many cells of the row are within the limit on coordinates.
  std::int64_t rowLength_ = kTileSize;
  std::array<std::uint64_t, 8> row_{};
  // No state so far has needed more planes than this.
  unsigned planes_ = 1;
};

// Throws InputError unless all of `box` is within kCoordinateLimit of the origin.
void requireInRange(const Rect& box);
// Throws InputError past kMostTiles, or past the tiles that the text has paid for.
void requireFewTiles(std::uint64_t tiles, std::uint64_t paid = kMostTiles);

}  // namespace vklife
