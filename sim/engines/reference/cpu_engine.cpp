#include "sim/engines/reference/cpu_engine.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/space/tiling.hpp"

namespace vklife {
namespace {

void setState(Tile& tile, std::size_t x, std::size_t y, State state) {
  for (std::size_t plane = 0; plane < tile.planes.size(); ++plane) {
    tile.planes[plane][y] |= std::uint64_t{(state >> plane) & 1U} << x;
  }
}

State nextState(State state, bool lives, int states) {
  const int aged = state == 0 || state + 1 == states ? 0 : state + 1;
  return static_cast<State>(state <= 1 && lives ? 1 : aged);
}

}  // namespace

std::vector<Rect> CpuEngine::regionsToCompute() const {
  const Rect grid = topology().area();
  std::vector<Rect> regions;
  if (topology().finite()) {
    for (const Point corner : tileCornersOf(grid)) regions.push_back(intersection(tileBox(corner), grid));
    return regions;
  }
  std::unordered_set<Point, PointHash> corners;
  for (const auto& [corner, tile] : cells_->tiles()) {
    const Rect near = intersection(tileBox(corner), grid).grown(1);
    for (const std::int64_t y : {near.y, near.y + 1, near.bottom() - 1}) {
      for (const std::int64_t x : {near.x, near.x + 1, near.right() - 1}) {
        if (const auto cell = topology().resolve({x, y})) corners.insert(tileCorner(*cell));
      }
    }
  }
  for (const Point corner : corners) regions.push_back(intersection(tileBox(corner), grid));
  return regions;
}

Tile CpuEngine::nextTile(const Rect& region) const {
  // This holds the region's cells and the ring around them.
  std::array<std::array<State, kTileSize + 2>, kTileSize + 2> states{};
  const Point corner = tileCorner(region.corner());
  const auto at = [&](std::int64_t x, std::int64_t y) -> State& {
    return states[static_cast<std::size_t>(y - corner.y + 1)][static_cast<std::size_t>(x - corner.x + 1)];
  };
  const auto own = cells_->tiles().find(corner);
  const Rect ringed = region.grown(1);
  for (std::int64_t y = ringed.y; y < ringed.bottom(); ++y) {
    for (std::int64_t x = ringed.x; x < ringed.right(); ++x) {
      if (!region.contains(Point{x, y})) {
        if (const auto cell = topology().resolve({x, y})) at(x, y) = cells_->get(*cell);
      } else if (own != cells_->tiles().end()) {
        at(x, y) = own->second.get(withinTile(x), withinTile(y));
      }
    }
  }

  const BlockTable& table = rule().tableAt(parity());
  Tile next{std::vector<Tile::Plane>(static_cast<std::size_t>(rule().planes()))};
  for (std::int64_t y = region.y; y < region.bottom(); ++y) {
    const auto column = [&](std::int64_t x) {
      return (at(x, y - 1) == 1 ? 64U : 0U) | (at(x, y) == 1 ? 8U : 0U) | (at(x, y + 1) == 1 ? 1U : 0U);
    };
    // The 3x3 block slides east: its western column drops out, and a new eastern one comes in.
    unsigned block = 2 * column(region.x - 1) | column(region.x);
    for (std::int64_t x = region.x; x < region.right(); ++x) {
      block = (2 * block & 0b110'110'110U) | column(x + 1);
      const State state = nextState(at(x, y), table[block], rule().states());
      setState(next, withinTile(x), withinTile(y), state);
    }
  }
  return next;
}

Work CpuEngine::compute(std::uint64_t generations, const Cancelled& cancelled) {
  const Stopwatch stopwatch;
  double cellUpdates = 0;
  for (std::uint64_t done = 0; done < generations && !cancelled(); ++done) {
    Pattern next;
    for (const Rect& region : regionsToCompute()) {
      if (Tile tile = nextTile(region); !tile.empty())
        next.setTile(tileCorner(region.corner()), std::move(tile));
      cellUpdates += region.area();
    }
    cells_ = std::make_shared<Pattern>(std::move(next));
    setGeneration(generation() + 1);
  }
  return {stopwatch.seconds(), cellUpdates};
}

std::optional<Pattern> CpuEngine::readAtMost(const Rect& region, std::size_t mostTiles) {
  Pattern part;
  for (const auto& [corner, tile] : cells_->tiles()) {
    if (!intersection(tileBox(corner), region).empty() && !tile.empty()) part.setTile(corner, tile);
  }
  if (part.tiles().size() > mostTiles) return std::nullopt;
  part.crop(region);
  return part;
}

// Neither of these copies the cells, so a run that is out of memory can still be reported and saved.
Summary CpuEngine::summarize(const Rect& region) {
  return region.contains(kEverywhere) ? summaryOf(*cells_) : summaryOf(read(region));
}

std::optional<Cells> CpuEngine::cellsAtMost(std::size_t mostTiles) {
  return cells_->tiles().size() <= mostTiles ? std::optional(Cells(cells_)) : std::nullopt;
}

Pattern& CpuEngine::ownCells() {
  if (cells_.use_count() > 1) cells_ = std::make_shared<Pattern>(*cells_);
  return *cells_;
}

void CpuEngine::stamp(const Pattern& pattern, Blend blend) {
  pattern.forEachRun([&](const Run& run) {
    const Rect part = intersection({run.start.x, run.start.y, run.length, 1}, topology().area());
    if (blend != Blend::Xor) {
      ownCells().setRun({part.corner(), part.width, blend == Blend::Or ? run.state : State{0}});
      return;
    }
    for (Point cell = part.corner(); cell.x < part.right(); ++cell.x)
      ownCells().set(cell, cells_->get(cell) == 0 ? run.state : State{0});
  });
}

void CpuEngine::fill(const Rect& region, const Soup& soup) {
  read(region).forEachRun([&](const Run& run) { ownCells().setRun({run.start, run.length, 0}); });
  if (soup.density == 0) return;
  const Rect part = intersection(region, topology().area());
  if (part.area() > kMostCells) throw InputError("the soup is too large for the cpu engine");
  const Chance chance = soup.chance();
  for (std::int64_t y = part.y; y < part.bottom(); ++y) {
    for (std::int64_t x = part.x; x < part.right(); ++x) {
      if (chance.picks(soup.sourceOf({x, y}))) ownCells().set({x, y}, 1);
    }
  }
}

double CpuEngine::activate(std::span<const Click> clicks, const Brush& brush) {
  const Stopwatch stopwatch;
  write(cellsSeededBy(clicks, brush, topology()));
  return stopwatch.seconds();
}

EngineInfo cpuEngineInfo() {
  return {.kind = kCpuEngine,
          .help = "The plainest correct code, on one core: the reference.",
          .rank = 100,
          .needsDevice = false,
          .needsEdges = false,
          .whyUnsupported =
              [](const Rule& /*rule*/, const Topology& grid, const gpu::DeviceInfo* /*device*/) {
                const bool tooLarge = grid.finite() && grid.area().area() > CpuEngine::kMostCells;
                return tooLarge ? fmt::format("takes at most {:.0f} cells", CpuEngine::kMostCells) : "";
              },
          .create = [](gpu::Device* /*device*/, const Rule& rule, const Topology& grid,
                       const Tuning& /*tuning*/) -> std::unique_ptr<Engine> {
            return std::make_unique<CpuEngine>(rule, grid);
          }};
}

}  // namespace vklife
