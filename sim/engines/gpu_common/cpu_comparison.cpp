#include "sim/engines/gpu_common/cpu_comparison.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "sim/engines/reference/cpu_engine.hpp"
#include "sim/engines/reference/generation.hpp"

namespace vklife {
namespace {

// The density rises from the top row to the bottom one, so that most rules have births and survivals
// somewhere. A third of the cells take any of the states.
Pattern gradedSoup(const Rect& area, int states, std::uint64_t seed = 0) {
  Pattern soup;
  const auto rows = static_cast<std::uint64_t>(area.height);
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    const auto row = static_cast<std::uint64_t>(y - area.y);
    for (std::int64_t x = area.x; x < area.right(); ++x) {
      const std::uint64_t chance = absorb(absorb(seed, row), static_cast<std::uint64_t>(x));
      // Neither end is quite empty or quite full, since the grid's edges must show.
      if (chance % (rows + rows / 4) > row + rows / 8) continue;
      const std::uint64_t state =
          (chance >> 32) % 3 == 0 ? (chance >> 40) % static_cast<unsigned>(states - 1) : 0;
      soup.set({x, y}, static_cast<State>(1 + state));
    }
  }
  return soup;
}

// This spans several tiles, and ends within them.
Rect patchOf(const Engine& checkEngine) {
  return intersection(checkEngine.topology().area(), {-70, -40, 141, 77});
}

}  // namespace

Topology checkGridOf(const Topology& grid, Size size) {
  if (grid.edges == Edges::Sphere) size.height = size.width;
  return {grid.edges, size, {grid.shift.x != 0 ? 1 : 0, grid.shift.y != 0 ? 1 : 0}};
}

bool stepsLikeCpu(Engine& checkEngine, const Rect& area, std::uint64_t generations, bool traced,
                  int maxStates) {
  CpuEngine cpu(checkEngine.rule(), checkEngine.topology());
  cpu.setGeneration(checkEngine.generation());
  const Pattern soup = gradedSoup(area, std::min(checkEngine.rule().states(), maxStates));
  const auto populationsOn = [&](Engine& engine) {
    engine.write(soup);
    // A wrong kernel may never finish a generation.
    std::uint64_t polls = 0;
    const CancelCallback stuck = [&] { return ++polls > 100 + 10 * generations; };
    Trace trace;
    traced ? engine.advance(generations, trace, stuck) : engine.advance(generations, stuck);
    std::vector<Count> populations(trace.generations.size());
    std::ranges::transform(trace.generations, populations.begin(), &Summary::population);
    return populations;
  };
  return populationsOn(checkEngine) == populationsOn(cpu) && checkEngine.generation() == cpu.generation() &&
         checkEngine.read(kEverywhere) == cpu.read(kEverywhere);
}

bool stepsRangeLikeCpu(Engine& checkEngine) {
  constexpr std::int64_t kMaxAdditions = 20'000'000;
  const Rule& rule = checkEngine.rule();
  const Rect grid = checkEngine.topology().area();
  const Pattern soup = gradedSoup(grid, rule.states());
  const std::uint64_t parity = checkEngine.generation().bit(0) ? 1 : 0;
  checkEngine.fill(kEverywhere, {});
  checkEngine.write(soup);
  checkEngine.advance(1);

  const std::int64_t cells =
      std::max<std::int64_t>(kMaxAdditions / (std::ssize(rule.rangeRule().taps(false)) + 1), 8);
  const std::int64_t height = std::min(grid.height, cells / 8);
  const Rect window{grid.x, grid.y, std::min(grid.width, cells / height), height};
  StateGrid around(window.grown(rule.range()));
  for (std::int64_t y = around.area().y; y < around.area().bottom(); ++y) {
    for (std::int64_t x = around.area().x; x < around.area().right(); ++x) {
      if (const auto cell = checkEngine.topology().resolve({x, y})) around.at(x, y) = soup.get(*cell);
    }
  }
  const StateGrid expected = nextGeneration(around, rule, parity, grid.corner());
  const Pattern found = checkEngine.read(window);
  for (std::int64_t y = window.y; y < window.bottom(); ++y) {
    for (std::int64_t x = window.x; x < window.right(); ++x) {
      if (found.get({x, y}) != expected.at(x, y)) return false;
    }
  }
  return true;
}

bool storesLikeCpu(Engine& checkEngine) {
  CpuEngine cpu(checkEngine.rule(), checkEngine.topology());
  const Rect patch = patchOf(checkEngine);
  const Rect part{patch.x + 9, patch.y + 5, 70, 50};
  const Pattern soup = gradedSoup(patch, checkEngine.rule().states());
  const Pattern other = gradedSoup(part.moved({30, 7}), checkEngine.rule().states(), 1);
  for (Engine* each : std::array<Engine*, 2>{&checkEngine, &cpu}) {
    each->write(soup);
    each->fill(part, {0.4, 1});
    each->stamp(other, Blend::Xor);
    each->stamp(other.translated({-35, 3}), Blend::Erase);
  }
  return std::ranges::all_of(std::array{kEverywhere, part}, [&](const Rect& region) {
    return checkEngine.read(region) == cpu.read(region) &&
           checkEngine.summarize(region) == cpu.summarize(region);
  });
}

bool activatesLikeCpu(Engine& checkEngine) {
  const std::array clicks{Click{patchOf(checkEngine).corner(), 0}, Click{{}, 1}};
  Brush brush;
  brush.radius = 5;
  checkEngine.activate(clicks, brush);
  return checkEngine.read(kEverywhere) == cellsSeededBy(clicks, brush, checkEngine.topology());
}

bool samplesLikeCpu(Engine& checkEngine) {
  const Pattern soup = gradedSoup(patchOf(checkEngine), checkEngine.rule().states());
  checkEngine.write(soup);
  return std::ranges::all_of(std::array{0, 1, 3}, [&](int level) {
    const Viewport viewport = Viewport::covering(BigRect(patchOf(checkEngine)), level);
    // Devices round a density's square root differently.
    return std::ranges::equal(
        checkEngine.sample(viewport).texels, viewOf(soup, viewport).texels,
        [&](int found, int expected) { return std::abs(found - expected) <= (level == 0 ? 0 : 2); });
  });
}

bool comparesLikeCpu(Engine& checkEngine) {
  checkEngine.write(gradedSoup(patchOf(checkEngine), checkEngine.rule().states()));
  const std::optional<Snapshot> before =
      checkEngine.snapshots()->take(std::numeric_limits<std::uint64_t>::max());
  if (!before || !checkEngine.snapshots()->matches(*before)) return false;
  Pattern cell;
  cell.set({5, 9}, 1);
  checkEngine.stamp(cell, Blend::Xor);
  return !checkEngine.snapshots()->matches(*before);
}

}  // namespace vklife
