#include "sim/analysis/saved_state.hpp"

#include <limits>

#include "sim/analysis/same_cells.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

std::optional<Snapshot> snapshotIfItFits(Engine& engine) {
  try {
    return engine.snapshot(std::numeric_limits<std::uint64_t>::max());
  } catch (const gpu::OutOfMemory&) {
    return std::nullopt;
  }
}

}  // namespace

SavedState::SavedState(Engine& engine, Place place)
    : generation_(engine.generation()),
      snapshot_(place == Place::Host ? std::nullopt : snapshotIfItFits(engine)),
      cells_(snapshot_ ? Cells() : engine.cells()) {}

SavedState::Place SavedState::placeToCompare(const Engine& engine, Point shift) {
  return engine.comparesSnapshots() && shift == Point{} ? Place::DeviceIfPossible : Place::Host;
}

bool SavedState::isHeldBy(Engine& engine, Point shift) const {
  if (snapshot_) return engine.holds(*snapshot_);
  return holdsExactly(engine, *cells_.flat(), shift);
}

void SavedState::restore(Engine& engine) const {
  if (snapshot_) {
    engine.restore(*snapshot_);
  } else {
    engine.fill(kEverywhere, {});
    engine.write(cells_);
  }
  engine.setGeneration(generation_);
}

}  // namespace vklife
