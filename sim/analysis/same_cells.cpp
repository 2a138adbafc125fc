#include "sim/analysis/same_cells.hpp"

namespace vklife {

Pattern shiftedOn(const Topology& topology, const Pattern& cells, Point shift) {
  Pattern moved = cells.translated(shift);
  const std::optional<Rect> bounds = moved.bounds();
  if (!bounds || topology.area().contains(*bounds)) return moved;
  Pattern wrapped;
  moved.forEachRun([&](const Run& run) {
    for (std::int64_t x = 0; x < run.length; ++x) {
      if (const auto cell = topology.resolve(run.start + Point{x, 0})) wrapped.set(*cell, run.state);
    }
  });
  return wrapped;
}

bool holdsExactly(Engine& engine, const Pattern& cells, Point shift) {
  const Topology& topology = engine.topology();
  if (shift != Point{}) return holdsExactly(engine, shiftedOn(topology, cells, shift), {});
  if (!topology.finite()) return engine.read(kEverywhere) == cells;

  // Cells are compared in strips of whole tiles, so that the host does not hold a huge grid twice.
  constexpr std::int64_t kCellsAtOnce = std::int64_t{1} << 26;
  const Rect grid = topology.area();
  const std::int64_t rows = std::max(kTileSize, (kCellsAtOnce / grid.width) & -kTileSize);
  std::uint64_t population = 0;
  for (std::int64_t y = tileCorner(grid.corner()).y; y < grid.bottom(); y += rows) {
    const Pattern strip = engine.read({grid.x, y, grid.width, rows});
    Pattern expected;
    for (const auto& [corner, tile] : strip.tiles()) {
      if (const auto found = cells.tiles().find(corner); found != cells.tiles().end())
        expected.setTile(corner, found->second);
    }
    if (strip != expected) return false;
    population += strip.population();
  }
  return population == cells.population();
}

}  // namespace vklife
