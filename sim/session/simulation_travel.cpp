// How a Simulation reaches any point of its history: by taking edits back, or from a checkpoint by replay.

#include <algorithm>

#include "sim/base/stopwatch.hpp"
#include "sim/session/simulation.hpp"

namespace vklife {

bool Simulation::returnTo(const Cursor& cursor, const ProgressCallback& onProgress) {
  end_ = this->cursor().end;
  const std::uint64_t parting = history_.partingOf(end_, cursor.end);
  const bool arrived = travelTo(cursor.now, onProgress);
  populationLog_.forgetFrom(parting);
  end_ = cursor.end;
  return arrived;
}

bool Simulation::goTo(std::uint64_t generation, const ProgressCallback& onProgress) {
  keepEdit(&EditKeeper::keep);
  end_ = cursor().end;
  const TimePoint known = history_.pointAt(std::min(generation, end_.generation), end_);
  return travelTo(known, onProgress) && advanceTo(generation, onProgress);
}

void Simulation::reset() {
  keepEdit(&EditKeeper::keep);
  const Context present = *context();
  const TimePoint start = history_.pointAt(firstGeneration(), now());
  Point offset;
  for (const TimePoint stop : history_.branchTo(now()).stops) {
    if (stop.event > start.event) offset = offset + history_.at(stop.event).offset;
  }
  end_ = cursor().end;
  changingCells([&] {
    travelTo(start, {});
    change(present, offset);
  });
}

void Simulation::changingCells(const std::function<void()>& change) {
  const bool whole = !lost_;
  if (whole) lost_ = now();
  change();
  if (whole) lost_.reset();
}

bool Simulation::travelTo(TimePoint target, const ProgressCallback& onProgress) {
  if (target == now()) return true;
  bool arrived = true;
  changingCells([&] {
    if (takeBackTo(target)) return;
    const Branch branch = history_.branchTo(target);
    const Checkpoint* checkpoint = latestCheckpointOn(branch);
    if (!branch.contains(now()) || (checkpoint != nullptr && checkpoint->point > now())) rewindOn(branch);
    arrived = replay(branch, onProgress);
  });
  batcher_.forget();
  return arrived;
}

// If only edits with inverses lie between.
bool Simulation::takeBackTo(TimePoint target) {
  if (target.generation != engine().generation()) return false;
  std::vector<const Edit*> inverses;
  for (EventId id = event_; id != target.event;) {
    const Event& event = history_.at(id);
    if (!event.parent || !event.inverse || event.generation != target.generation) return false;
    inverses.push_back(&*event.inverse);
    id = *event.parent;
  }
  for (const Edit* inverse : inverses) applyEdit(*inverse, engine());
  event_ = target.event;
  universe_.convert(context()->rule, context()->topology, {});
  return true;
}

const Checkpoint* Simulation::latestCheckpointOn(const Branch& branch) const {
  const Checkpoint* latest = nullptr;
  for (const Checkpoint& one : checkpoints_.all()) {
    if (!branch.contains(one.point) || (latest != nullptr && one.point < latest->point)) continue;
    const Context& context = *history_.at(one.point.event).context;
    if (one.cells || (engine().canRestore(one.snapshot) && universe_.holds(context.rule, context.topology)))
      latest = &one;
  }
  return latest;
}

// To the branch's last checkpoint, or its beginning.
void Simulation::rewindOn(const Branch& branch) {
  const Checkpoint* checkpoint = latestCheckpointOn(branch);
  const TimePoint point =
      checkpoint != nullptr ? checkpoint->point : history_.beginningOf(branch.stops.front());
  const Event& event = history_.at(point.event);
  universe_.clearFor(event.context->rule, event.context->topology);
  if (checkpoint == nullptr) {
    if (event.edit) applyEdit(*event.edit, engine());
  } else if (checkpoint->cells) {
    engine().write(*checkpoint->cells);
  } else {
    engine().restore(checkpoint->snapshot);
  }
  engine().setGeneration(point.generation);
  event_ = point.event;
  checkpoints_.noteRestored();
  ++restarts_;
}

// From now(), which is on the branch, to its end.
bool Simulation::replay(const Branch& branch, const ProgressCallback& onProgress) {
  const std::uint64_t from = engine().generation();
  const std::uint64_t to = branch.stops.back().generation;
  std::uint64_t halfway = from + (to - from) / 2;
  batcher_.forget();
  for (const TimePoint stop : branch.stops) {
    if (stop.event < event_) continue;
    if (stop.event > event_) {
      const Event& event = history_.at(stop.event);
      const Stopwatch stopwatch;
      universe_.convert(event.context->rule, event.context->topology, event.offset);
      if (event.edit) applyEdit(*event.edit, engine());
      event_ = stop.event;
      checkpoints_.noteWork(stopwatch.seconds());
      batcher_.forget();
    }
    while (engine().generation() < stop.generation) {
      const std::uint64_t generation = engine().generation();
      if (onProgress && !onProgress(static_cast<double>(generation - from) / static_cast<double>(to - from)))
        return false;
      // Checkpoints crowd towards the end, since the next step back is likely to be a short one.
      const bool crowding = generation >= halfway;
      if (crowding) halfway = generation + (to - generation) / 2;
      runBatch(stop.generation - generation,
               crowding ? Checkpoints::Need::Likely : Checkpoints::Need::Routine);
    }
  }
  return true;
}

}  // namespace vklife
