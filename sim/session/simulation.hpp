#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/analysis/population_log.hpp"
#include "sim/base/progress.hpp"
#include "sim/engines/batcher.hpp"
#include "sim/session/checkpoints.hpp"
#include "sim/session/edit_keeper.hpp"
#include "sim/session/history.hpp"
#include "sim/session/initial_state.hpp"
#include "sim/session/universe.hpp"

namespace vklife {

// Half for edits, and half for checkpoints. The document that the history begins with is not counted.
constexpr std::uint64_t kHistoryBudget = std::uint64_t{2} << 30;

// Where the universe is, on a timeline that may go on beyond it.
struct Cursor {
  TimePoint now;
  TimePoint end;

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

// What the device has spent on new generations and on clicks.
struct StepStatistics {
  std::uint64_t generations = 0;
  Work work;
  double seedSeconds = 0;
};

// A universe with its past, and what users do to it. Running or editing in the past starts a new future.
class Simulation {
 public:
  // With no `engine`, the fastest that can run the universe. Only the cpu engine does without a device.
  Simulation(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
             InitialState initial);

  // Advancing it is part of the history, but any other change to it is not.
  Engine& engine() const { return universe_.engine(); }
  const Universe& universe() const { return universe_; }
  EngineKind engineKind() const { return universe_.kind(); }
  const Tuning& tuning() const { return universe_.tuning(); }
  gpu::Device* device() const { return universe_.device(); }
  const std::shared_ptr<const Context>& context() const { return history_.at(event_).context; }
  Document document() const { return documentOf(engine().read(kEverywhere)); }
  Document documentOf(Pattern cells) const;
  // The same without a copy of the cells, where the engine allows, for when memory is short.
  void useDocument(const std::function<void(const Document&)>& use) const;
  // Counts the times that the cells were replaced, rather than stepped or edited.
  std::uint64_t restarts() const { return restarts_; }
  // Of every cell. The populationLog gets it too.
  Summary summarize();
  PopulationLog& populationLog() { return populationLog_; }

  // Since the last call, or the last change of rule, grid, engine or kernel.
  StepStatistics takeStatistics() { return std::exchange(statistics_, {}); }

  // One short batch, of at most this many generations.
  void advance(std::uint64_t most);
  // Returns whether it went all the way.
  bool advanceTo(std::uint64_t generation, const ProgressCallback& onProgress = {});

  // A new universe and a new history, on the engine last asked for if that can run it.
  void open(InitialState initial);
  // The same with no cells, on the present engine, rule and grid.
  void startAnew();
  void forgetEngineChoice() { universe_.choose(std::nullopt); }
  // Generation 0 of this rule and grid, with nothing but the filling.
  void restart(const std::optional<Filling>& filling);
  void apply(Edit edit);
  void seed(std::span<const Point> cells, const Brush& brush);

  // These keep the generation, and the cells as far as they fit.
  void change(Context context, Point offset = {});
  void setRule(const Rule& rule);
  void setTopology(const Topology& topology);
  void setEngine(EngineKind kind);
  void setDevice(std::shared_ptr<gpu::Device> device);
  void setTuning(const Tuning& tuning);

  // What was decided for the user, or lost, since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

  // Time travel, which simulation_travel.cpp holds.

  TimePoint now() const { return {event_, engine().generation()}; }
  Cursor cursor() const { return {now(), std::max(end_, now())}; }
  std::uint64_t firstGeneration() const { return history_.beginningOf(now()).generation; }
  bool remembers(const Cursor& cursor) const {
    return history_.knows(cursor.now) && history_.knows(cursor.end);
  }
  // These two return whether they arrived.
  bool returnTo(const Cursor& cursor, const ProgressCallback& onProgress = {});
  // Along the timeline, with the edits made on it, or on from its end.
  bool goTo(std::uint64_t generation, const ProgressCallback& onProgress = {});
  // To the first generation and the edits made there, with the present rule and grid.
  void reset();

  // Where the timeline's last edit was made.
  TimePoint lastEdit() const { return {cursor().end.event, history_.at(cursor().end.event).generation}; }
  // From now on, what each edit leaves is kept before it is run or left, if it takes at most this many tiles.
  void keepEditsOfAtMost(std::size_t tiles) { mostKeptTiles_ = tiles; }
  // What the timeline's last edit left; null if that is not known.
  const EditKeeper::Kept* lastEdited();

  std::uint64_t historyBytes() const;
  void setHistoryBudget(std::uint64_t bytes);

  // Recovery, which simulation_recovery.cpp holds.

  // Runs `action`. If that throws, the universe is first brought back from its history: as it was, or after a
  // lost device, from the last checkpoint. Other calls alone promise that only for a new grid, engine or
  // device. `onRecovering` hears the share done of that replay, which cannot be cancelled.
  using Watcher = std::function<void(double share)>;
  void safely(const std::function<void()>& action, const Watcher& onRecovering = {});
  // False during a replay, and from a failed change until safely() has mended it.
  bool whole() const { return !lost_; }

 private:
  void begin(InitialState initial);
  void record(Event event);
  void setEnd(TimePoint end);
  void forgetPast();
  void forgetCosts();
  void pinCells();
  void pinCellsIfKernelIsEdited();
  std::uint64_t editBytes() const;
  void makeRoom();
  void keepEdit(void (EditKeeper::*keep)(EventId, const EditKeeper::Read&));
  Work runBatch(std::uint64_t most, Checkpoints::Need need);

  void changingCells(const std::function<void()>& change);
  bool travelTo(TimePoint target, const ProgressCallback& onProgress);
  bool takeBackTo(TimePoint target);
  const Checkpoint* latestCheckpointOn(const Branch& branch) const;
  void rewindOn(const Branch& branch);
  bool replay(const Branch& branch, const ProgressCallback& onProgress);
  void recover(const Watcher& watcher);
  [[noreturn]] void recoverFromLoss(TimePoint reached, const Watcher& watcher);

  Universe universe_;
  History history_;
  Checkpoints checkpoints_;
  PopulationLog populationLog_;
  EditKeeper keeper_;
  std::size_t mostKeptTiles_ = 0;
  Batcher batcher_;
  StepStatistics statistics_;
  std::uint64_t editBudget_ = 0;
  std::uint64_t bytesSinceCheckpoint_ = 0;
  EventId event_ = 0;
  TimePoint end_;
  // Set while the engine's cells cannot be trusted: what they should be.
  std::optional<TimePoint> lost_;
  bool deviceLost_ = false;
  std::uint64_t clicks_ = 0;
  std::uint64_t restarts_ = 0;
  std::vector<std::string> notices_;
};

}  // namespace vklife
