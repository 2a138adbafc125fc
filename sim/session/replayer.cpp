#include "sim/session/replayer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

// This is short enough, with a view, for a new generation in every frame at 60 Hz.
constexpr double kBatchSeconds = 0.012;

}  // namespace

Replayer::Replayer(Universe& universe, const History& history)
    : universe_(universe), history_(history), batcher_(kBatchSeconds) {}

Replayer::Batch Replayer::runBatch(std::uint64_t most, Checkpoints::Need need, const Cancelled& cancelled) {
  const Stopwatch stopwatch;
  Batch batch;
  try {
    batch = {batcher_.advance(engine(), most, cancelled), stopwatch.seconds()};
  } catch (const gpu::OutOfMemory&) {
    if (!checkpoints_.dropSnapshots()) throw;
    return {};
  }
  checkpoints_.noteWork(batch.seconds);
  checkpoints_.consider(universe_, now(), need);
  return batch;
}

void Replayer::changingCells(const std::function<void()>& change) {
  const bool whole = !lost_;
  if (whole) lost_ = now();
  change();
  if (whole) lost_.reset();
}

bool Replayer::travelTo(TimePoint target, const ProgressCallback& onProgress) {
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

// This works only if nothing but edits with inverses lies between.
bool Replayer::takeBackTo(TimePoint target) {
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
  const Context& context = *history_.at(event_).context;
  universe_.convert(context.rule, context.topology, {});
  return true;
}

const Checkpoint* Replayer::latestCheckpointOn(const Branch& branch) const {
  const Checkpoint* latest = nullptr;
  for (const Checkpoint& one : checkpoints_.all()) {
    if (!branch.contains(one.point) || (latest != nullptr && one.point < latest->point)) continue;
    const Context& context = *history_.at(one.point.event).context;
    if (one.cells || (engine().canRestore(one.snapshot) && universe_.holds(context.rule, context.topology)))
      latest = &one;
  }
  return latest;
}

// Goes to the branch's last checkpoint, or else to its beginning.
void Replayer::rewindOn(const Branch& branch) {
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

// Goes from now(), which is on the branch, to its end.
bool Replayer::replay(const Branch& branch, const ProgressCallback& onProgress) {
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

void Replayer::recover(const Watcher& watcher) {
  if (!lost_) return;
  const Branch branch = history_.branchTo(*lost_);
  try {
    universe_.rebuild(deviceLost_);
    deviceLost_ = false;
    rewindOn(branch);
    replay(branch, [&](double share) {
      if (watcher) watcher(share);
      return true;
    });
  } catch (const gpu::DeviceLost&) {
    checkpoints_.dropSnapshots();
    deviceLost_ = true;
    throw;
  } catch (const gpu::DeviceError&) {
    checkpoints_.dropSnapshots();
    throw;
  }
  lost_.reset();
}

// Whatever lost the device could lose the next one too, so this replays no further than the last edit.
void Replayer::recoverFromLoss(TimePoint reached, const Watcher& watcher) {
  checkpoints_.dropSnapshots();
  const Checkpoint* checkpoint = latestCheckpointOn(history_.branchTo(reached));
  const std::uint64_t generation = std::max(history_.at(reached.event).generation,
                                            checkpoint != nullptr ? checkpoint->point.generation : 0);
  lost_ = {reached.event, generation};
  deviceLost_ = true;
  recover(watcher);
  throw gpu::DeviceError(
      fmt::format("The graphics device was lost, and has been opened anew. The universe went back {}, to "
                  "generation {}, with every finished edit.",
                  counted(reached.generation - generation, "generation"), generation));
}

void Replayer::safely(const std::function<void()>& action, const Watcher& onRecovering) {
  recover(onRecovering);
  try {
    action();
  } catch (const gpu::DeviceLost&) {
    recoverFromLoss(intended(), onRecovering);
  } catch (const gpu::OutOfMemory&) {
    recover(onRecovering);
    checkpoints_.dropSnapshots();
    throw;
  } catch (const gpu::DeviceError&) {
    // Part of a submission may have run.
    lost_ = intended();
    recover(onRecovering);
    throw;
  } catch (...) {
    recover(onRecovering);
    throw;
  }
}

}  // namespace vklife
