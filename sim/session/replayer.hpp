#pragma once

#include <functional>
#include <optional>

#include "sim/session/checkpoints.hpp"

namespace vklife {

// Brings a universe to any point of its history: by taking edits back, or by a replay from a checkpoint. That
// is also how the universe comes back from a failure.
class Replayer {
 public:
  // A watcher hears the share done of a replay that cannot be cancelled.
  using Watcher = std::function<void(double share)>;

  Replayer(Universe& universe, const History& history) : universe_(universe), history_(history) {}

  TimePoint now() const { return {event_, engine().generation()}; }
  // The universe is not whole during a replay, or from a failed change until safely() has mended it.
  bool whole() const { return !lost_; }
  // Returns where the universe is, or will be brought back to if it is not whole.
  TimePoint intended() const { return lost_.value_or(now()); }
  // The caller has made the cells those of this event.
  void noteEvent(EventId event) { event_ = event; }
  // Counts the times that the cells were replaced, rather than stepped or edited.
  std::uint64_t restarts() const { return restarts_; }
  void noteRestart() { ++restarts_; }
  Checkpoints& checkpoints() { return checkpoints_; }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  double batchSeconds() const { return batchSeconds_; }
  void setBatchSeconds(double seconds) { batchSeconds_ = seconds; }

  struct Cost {
    Work work;
    // This is wall time, without that of a checkpoint.
    double seconds = 0;
  };
  // Runs one short batch, and takes a checkpoint if one is due.
  Cost runBatch(const Batch& batch, Checkpoints::Need need, const Cancelled& cancelled = {});
  // Returns whether it arrived.
  bool travelTo(const TimePoint& target, const ProgressCallback& onProgress);
  // If `change` throws, the cells are not trusted until safely() has replayed them.
  void changingCells(const std::function<void()>& change);
  // Runs `action`. If that throws, the universe is first brought back: as it was, or after a lost device, as
  // it was at the last checkpoint or edit.
  void safely(const std::function<void()>& action, const Watcher& onRecovering);

 private:
  Engine& engine() const { return universe_.engine(); }
  bool takeBackTo(const TimePoint& target);
  const Checkpoint* latestCheckpointOn(const Branch& branch) const;
  void rewindOn(const Branch& branch);
  bool replay(const Branch& branch, const ProgressCallback& onProgress);
  void recover(const Watcher& watcher);
  [[noreturn]] void recoverFromLoss(const TimePoint& reached, const Watcher& watcher);

  Universe& universe_;
  const History& history_;
  Checkpoints checkpoints_;
  // This is short enough, with a view, for a new generation in every frame at 60 Hz.
  double batchSeconds_ = 0.012;
  EventId event_ = 0;
  // While the engine's cells cannot be trusted, this says what they should be.
  std::optional<TimePoint> lost_;
  bool deviceLost_ = false;
  std::uint64_t restarts_ = 0;
};

}  // namespace vklife
