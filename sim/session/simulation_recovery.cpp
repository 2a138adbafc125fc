// How a Simulation comes back from a failure, by way of its history.

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/wording.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/session/simulation.hpp"

namespace vklife {

void Simulation::recover(const Watcher& watcher) {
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
  } catch (const gpu::DeviceError& error) {
    checkpoints_.dropSnapshots();
    deviceLost_ = deviceLost_ || dynamic_cast<const gpu::DeviceLost*>(&error) != nullptr;
    throw;
  }
  lost_.reset();
}

// Whatever lost the device could lose the next one too, so this replays no further than the last edit.
void Simulation::recoverFromLoss(TimePoint reached, const Watcher& watcher) {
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

void Simulation::safely(const std::function<void()>& action, const Watcher& onRecovering) {
  recover(onRecovering);
  const auto reached = [&] {
    const TimePoint point = lost_.value_or(now());
    end_ = std::max(end_, point);
    return point;
  };
  try {
    action();
  } catch (const gpu::DeviceLost&) {
    recoverFromLoss(reached(), onRecovering);
  } catch (const gpu::OutOfMemory&) {
    recover(onRecovering);
    checkpoints_.dropSnapshots();
    throw;
  } catch (const gpu::DeviceError&) {
    // Part of a submission may have run.
    lost_ = reached();
    recover(onRecovering);
    throw;
  } catch (...) {
    recover(onRecovering);
    throw;
  }
}

}  // namespace vklife
