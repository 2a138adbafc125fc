#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/session/history.hpp"
#include "sim/session/universe.hpp"

namespace vklife {

// The cells of one point: in the host's memory, or for a large universe in the device's.
struct Checkpoint {
  TimePoint point;
  std::optional<Cells> cells;
  // This holds the copy if `cells` is missing.
  Snapshot snapshot{};
  std::uint64_t bytes = 0;
  std::uint64_t serial = 0;
};

// Copies of the universe, from which a replay can start. None is needed for a right answer, so they are taken
// only as often as they pay, and thinned out with age.
class Checkpoints {
 public:
  // The need decides how soon the next checkpoint is worth its cost.
  enum class Need : std::uint8_t { Routine, Likely };

  void setBudget(std::uint64_t hostBytes) { hostBudget_ = hostBytes; }
  // Keeps one checkpoint, on the host, and renews it seldom: enough to go on after a lost device.
  void keepOnlyForRecovery() { forRecovery_ = true; }
  std::uint64_t hostBytes() const { return bytesOf(true); }

  // Takes the time that a replay would have to spend again.
  void noteWork(double seconds);
  void noteRestored() { sinceAny_ = 0; }
  // Takes a checkpoint if one is due, and there is memory for it.
  void consider(const Universe& universe, const TimePoint& point, Need need);
  void keep(const TimePoint& point, Cells cells);

  // Checkpoints are in the order in which they were taken, which need not be that of their generations.
  const std::vector<Checkpoint>& all() const { return all_; }
  // Returns whether any were dropped.
  bool dropIf(const std::function<bool(const Checkpoint&)>& unwanted);
  bool dropSnapshots();
  // Drops the snapshots before their engine goes, but first keeps the present on the host if that pays.
  void leaveEngine(Engine& engine, const TimePoint& point);

 private:
  bool takeOnHost(Engine& engine, const TimePoint& point, double workPerCost);
  void take(const Universe& universe, const TimePoint& point, double workPerCost);
  void add(Checkpoint checkpoint);
  void thin(bool onHost, std::uint64_t budget);
  std::uint64_t bytesOf(bool onHost) const;

  std::vector<Checkpoint> all_;
  std::uint64_t hostBudget_ = 0;
  bool forRecovery_ = false;
  std::uint64_t serials_ = 0;
  // These are the seconds of work since a checkpoint, and the seconds that the last attempt at one took.
  double sinceAny_ = 0;
  double sinceHost_ = 0;
  double cost_ = 0;
};

}  // namespace vklife
