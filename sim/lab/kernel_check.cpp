#include "sim/lab/kernel_check.hpp"

#include <array>
#include <functional>

#include <fmt/format.h>

#include "sim/lab/measurement.hpp"

namespace vklife {
namespace {

// The first cell in reading order that only one of the patterns has alive.
std::optional<Point> firstDifference(const Pattern& a, const Pattern& b, const Rect& area) {
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    for (std::int64_t x = area.x; x < area.right(); ++x) {
      if (a.get({x, y}) != b.get({x, y})) return Point{x, y};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findMismatch(gpu::Device& device, const Rule& rule, const Tuning& tuning) {
  // Sizes that no workgroup divides, so that edges and partial workgroups are tried.
  for (const Topology& grid : {Topology::torus({131, 67}), Topology::plane({67, 131})}) {
    const auto engine = createEngine(EngineKind::Cell, &device, rule, grid, tuning);
    const auto reference = createEngine(EngineKind::Cpu, nullptr, rule, grid);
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
