#include "sim/lab/wrong_cells.hpp"

#include <algorithm>
#include <functional>

namespace vklife {
namespace {

Pattern cellsThatDiffer(const Pattern& a, const Pattern& b) {
  Pattern states = a;
  for (const auto& [corner, tile] : b.tiles()) {
    Tile& both = states.tileAt(corner, tile.planes.size());
    for (std::size_t plane = 0; plane < tile.planes.size(); ++plane)
      std::ranges::transform(both.planes[plane], tile.planes[plane], both.planes[plane].begin(),
                             std::bit_xor());
  }
  StateMap toAlive;
  toAlive.fill(1);
  return states.mapped(toAlive);
}

bool runsAnEdit(const Engine& engine, EngineKind kind, const Tuning& tuning) {
  if (kind == kLadderEngine) return tuning.ladder.editedShaders.contains(tuning.ladder.file());
  return kind == kCellEngine && engine.rule().family() == Family::LifeLike &&
         !tuning.cell.editedShaders.empty();
}

}  // namespace

std::optional<WrongCells> findWrongCells(Engine& engine, EngineKind kind, gpu::Device& device,
                                         const Tuning& tuning, const Viewport& viewport) {
  const Topology& grid = engine.topology();
  if (!runsAnEdit(engine, kind, tuning) || !grid.finite() || grid.size.area() > WrongCells::kMostCells)
    return std::nullopt;
  const auto edited = createEngine(kind, &device, engine.rule(), grid, tuning);
  const auto original = createEngine(kind, &device, engine.rule(), grid, tuning.unedited());
  const Pattern start = engine.read(kEverywhere);
  // A fault in the use of ages takes two generations to show, and one in a border may take a whole pass.
  for (const std::uint64_t ahead :
       {std::uint64_t{1}, std::max<std::uint64_t>(2, edited->stride().atMost())}) {
    for (Engine* each : {edited.get(), original.get()}) {
      each->fill(kEverywhere, {});
      each->write(start);
      each->setGeneration(engine.generation());
      each->advance(ahead);
    }
    const Pattern wrong = cellsThatDiffer(edited->read(kEverywhere), original->read(kEverywhere));
    if (wrong.population() > 0) return WrongCells{ahead, wrong.population(), viewOf(wrong, viewport)};
  }
  return std::nullopt;
}

}  // namespace vklife
