#include "sim/lab/verifier.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>

namespace vklife {
namespace {

// Fills what the piece has beyond the torus, up to `border` cells, with copies of the torus.
void writeCopiesAround(Engine& torus, Engine& piece, std::int64_t border) {
  const Size size = torus.topology().size;
  const Point most{divideRoundingUp(border, size.width), divideRoundingUp(border, size.height)};
  for (std::int64_t down = -most.y; down <= most.y; ++down) {
    for (std::int64_t right = -most.x; right <= most.x; ++right) {
      const Point across{right * size.width, down * size.height};
      if (across != Point{})
        piece.write(torus.read(piece.topology().area().moved(Point{} - across)).translated(across));
    }
  }
}

// Runs the trial's soup on the `checker` engine. A grid that is too large for it goes in pieces, each with a
// border as wide as its cells can be influenced from.
Summary expectedSummary(gpu::Device& device, Engine& start, EngineKind checker, std::uint64_t generations,
                        const Cancelled& cancelled) {
  const Rect grid = start.topology().area();
  const auto border = static_cast<std::int64_t>(generations);
  const std::int64_t longest =
      checker == kCellEngine ? std::min(device.info().maxImageSide, 16384U) : kLongestSide;
  const bool whole = grid.width <= longest && grid.height <= longest;
  // Hashes add up only if no tile is split.
  const std::int64_t side = whole ? longest : (longest - 2 * border) & -kTileSize;
  const Point first = whole ? grid.corner() : tileCorner(grid.corner());
  Summary total;
  for (std::int64_t y = first.y; y < grid.bottom(); y += side) {
    for (std::int64_t x = first.x; x < grid.right(); x += side) {
      const Rect part = intersection(grid, {x, y, side, side});
      const Rect area = whole ? part : part.grown(border);
      const Point center = area.corner() - Rect::centered(area.size()).corner();
      const auto piece =
          createEngine(checker, &device, start.rule(), {Edges::Torus, area.size(), {}, center});
      piece->fill(grid, kTrialSoup);
      writeCopiesAround(start, *piece, border);
      piece->advance(generations, cancelled);
      total += piece->summarize(part);
    }
  }
  return total;
}

// Finds the first cell in reading order that only one of the patterns has alive.
std::optional<Point> firstDifference(const Pattern& a, const Pattern& b, const Rect& area) {
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    for (std::int64_t x = area.x; x < area.right(); ++x) {
      if (a.get({x, y}) != b.get({x, y})) return Point{x, y};
    }
  }
  return std::nullopt;
}

}  // namespace

// A huge torus that is tiled with copies of a small one must go on looking like it everywhere.
bool Verifier::verifyByTiling(Engine& engine) {
  const std::uint32_t period = tiling_.period;
  const Soup soup{kTrialSoup.density, kTrialSoup.seed, period};
  const auto small = createEngine(kCellEngine, &device_, engine.rule(), Topology::torus({period, period}));
  for (Engine* each : {&engine, small.get()}) {
    each->fill(kEverywhere, soup);
    each->advance(kVerifiedGenerations);
  }
  const Summary expected = small->summarize(kEverywhere);
  const Size size = engine.topology().size;
  const auto copies = static_cast<std::uint64_t>(size.width / period * (size.height / period));
  return engine.summarize(small->topology().area()) == expected &&
         engine.summarize(kEverywhere).population == copies * expected.population;
}

bool Verifier::verify(Engine& engine, const Trial& trial, const Cancelled& cancelled) {
  const Size size = trial.size;
  if (size.area() > tiling_.cells && size.width % tiling_.period == 0 && size.height % tiling_.period == 0)
    return verifyByTiling(engine);
  // The cpu engine is the surest check, but it is too slow for the speed suite's grids or many generations.
  const bool small = !trial.byWallClock() && trial.engine != kPackedEngine;
  const EngineKind checker = trial.engine != kCellEngine ? kCellEngine : small ? kCpuEngine : kPackedEngine;
  const std::uint64_t generations = small ? kKernelGenerations : kVerifiedGenerations;
  engine.fill(kEverywhere, kTrialSoup);
  const Trial untuned{{}, trial.engine, size, trial.rule, {}, false, trial.repeatSeconds};
  if (!expected_ || expected_->trial != untuned)
    expected_ = {untuned, expectedSummary(device_, engine, checker, generations, cancelled)};
  const Summary expected = expected_->summary;
  engine.advance(generations, cancelled);
  if (cancelled && cancelled()) expected_.reset();
  const Summary found = engine.summarize(kEverywhere);
  return found.population == expected.population && found.hash == expected.hash;
}

std::optional<std::string> Verifier::findMismatch(const Rule& rule, const Tuning& tuning) {
  // No workgroup divides these sizes, so edges and partial workgroups are tried.
  for (const Topology& grid : {Topology::torus({131, 67}), Topology::plane({67, 131})}) {
    const auto engine = createEngine(kCellEngine, &device_, rule, grid, tuning);
    const auto reference = createEngine(kCpuEngine, nullptr, rule, grid);
    const auto differenceAfter =
        [&](const char* what, const std::function<void(Engine&)>& action) -> std::optional<std::string> {
      action(*engine);
      action(*reference);
      const Pattern found = engine->read(kEverywhere);
      const Pattern wanted = reference->read(kEverywhere);
      const std::optional<Point> cell = firstDifference(found, wanted, grid.area());
      if (!cell) return std::nullopt;
      return fmt::format(
          "On a {}, after {} in generation {}, cell ({}, {}) is in state {} and should be in state {}.",
          grid.description(), what, engine->generation(), cell->x, cell->y, found.get(*cell),
          wanted.get(*cell));
    };
    for (Engine* each : {engine.get(), reference.get()}) each->fill(kEverywhere, kTrialSoup);
    for (std::uint64_t round = 0; round < 32; ++round) {
      const std::array clicks{Click{grid.area().corner(), round}, Click{{}, round}};
      if (auto found = differenceAfter("game_of_life", [](Engine& each) { each.advance(1); })) return found;
      if (auto found =
              differenceAfter("activate_random_neighbors", [&](Engine& each) { each.activate(clicks, {}); }))
        return found;
    }
  }
  return std::nullopt;
}

}  // namespace vklife
