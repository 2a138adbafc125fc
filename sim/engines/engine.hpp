#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/progress.hpp"
#include "sim/engines/tuning.hpp"
#include "sim/rules/rule.hpp"
#include "sim/space/chance.hpp"
#include "sim/space/pattern.hpp"
#include "sim/space/summary.hpp"
#include "sim/space/topology.hpp"
#include "sim/space/view.hpp"
#include "sim/tree/cells.hpp"

namespace vklife {

// An engine, by the name that --engine takes.
struct EngineKind {
  const char* name;

  friend bool operator==(EngineKind a, EngineKind b) { return std::string_view(a.name) == b.name; }
};

// What an engine that changes between others has chosen.
struct EngineChoice {
  EngineKind running;
  // This one has run for the longest.
  EngineKind busiest;
  // This is a sentence for the user.
  std::string reason;
};

// What a run notes of each generation that it reaches.
struct Trace {
  // With only populations, the summaries have no bounds and no hash.
  enum class Detail : std::uint8_t { Population, Whole };
  // A batch that is traced runs at most this many generations.
  static constexpr std::uint64_t kMostPerBatch = 1 << 15;

  Detail detail = Detail::Population;
  std::vector<Summary> generations{};
};

// A short spell of running, after which the caller can draw, report or stop.
struct Batch {
  // A step that nobody watches may take this long, which is the most that cancelling it can lose.
  static constexpr double kUnwatchedStepSeconds = 4;

  Count most;
  double seconds = 0;
  // One step of HashLife may take several batches, and the generation stands still meanwhile.
  double stepSeconds = kUnwatchedStepSeconds;
  // The caller means to run this many generations before it must see the cells.
  Count horizon = most;
  // If this is set, each generation of the batch is added to it.
  Trace* trace = nullptr;
};

struct Work {
  // The device's own clock measures this.
  double seconds = 0;
  // This counts the cells that were really computed, once per generation.
  double cellUpdates = 0;

  Work& operator+=(const Work& more) {
    seconds += more.seconds;
    cellUpdates += more.cellUpdates;
    return *this;
  }
};

// A copy of an engine's cells, in a form that only that kind of engine can read.
struct Snapshot {
  std::any cells;
  std::uint64_t bytes = 0;
};

// A universe and a way to run it. It starts empty. Every call returns when its work is done, and whatever
// lies outside the grid is ignored. As a region, kEverywhere stands for the whole plane, however far it goes.
class Engine {
 public:
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  const Rule& rule() const { return rule_; }
  const Topology& topology() const { return topology_; }
  const Count& generation() const { return generation_; }
  void setGeneration(Count generation) { generation_ = std::move(generation); }

  // The new rule must have the present one's family, range and number of states. If this throws, nothing has
  // changed.
  virtual void configure(const Rule& rule, const Tuning& tuning) = 0;
  // Builds the kernels that advancing this far needs, so that it is not part of a timing. Returns the seconds
  // that they took to build, now or earlier.
  virtual double prepare(std::uint64_t /*generations*/) { return 0; }
  // Advancing by a multiple of this is fastest.
  virtual Count stride() const { return 1; }
  // If it is cancelled or memory runs out, it stops early, and the universe is whole at generation().
  // `cancelled` may ask the engine for its generation, and nothing else.
  Work advance(std::uint64_t generations, const Cancelled& cancelled = {}) {
    return compute(generations, cancelled ? cancelled : [] { return false; });
  }
  Work advance(std::uint64_t generations, Trace& trace, const Cancelled& cancelled = {}) {
    return computeTraced(generations, trace, cancelled ? cancelled : [] { return false; });
  }
  // Returns whether the step kernels give a trace of populations, at most a third slower than without.
  virtual bool countsAsItRuns() const { return false; }
  // After this, prepare() builds the kernels for a trace of populations.
  virtual void expectTraces() {}
  // Returns how many tiles the engine holds, if it keeps a list of them. Some may be empty or asleep.
  virtual std::optional<std::size_t> heldTiles() const { return std::nullopt; }
  // This stops early in the same cases, and also when the batch's time is up.
  virtual Work runBatch(const Batch& batch, const Cancelled& cancelled);
  // Call this when generations may have become slower.
  virtual void forgetSpeed() { batchSize_ = 0; }
  // Frees the memory that only makes the engine faster.
  virtual void releaseCaches() {}
  virtual std::optional<EngineChoice> choice() const { return std::nullopt; }
  // Returns a sentence that the user should hear, or nothing.
  virtual std::string takeNotice() { return {}; }

  // Throws InputError if that would expand a tree too far.
  virtual Pattern read(const Rect& region) { return readAtMost(region, kAnyTiles).value_or(Pattern()); }
  // Returns nothing if the cells take more tiles than that.
  virtual std::optional<Pattern> readAtMost(const Rect& region, std::size_t mostTiles) = 0;
  // These return every cell. An engine that has them at hand shares them, however many they are.
  Cells cells() { return cellsAtMost(kAnyTiles).value_or(Cells()); }
  virtual std::optional<Cells> cellsAtMost(std::size_t mostTiles) {
    return readAtMost(kEverywhere, mostTiles);
  }

  void write(const Pattern& pattern) { stamp(pattern, Blend::Or); }
  void write(const Cells& cells) { cells.tree() ? writeTree(cells.tree()) : write(*cells.flat()); }
  // Leaves out the states that the rule lacks. Throws InputError if the engine would have to expand too much.
  virtual void writeTree(const std::shared_ptr<const Quadtree>& tree);
  virtual void stamp(const Pattern& pattern, Blend blend) = 0;
  // Replaces a region; a density of 0 clears it.
  virtual void fill(const Rect& region, const Soup& soup) = 0;
  // Kills every cell outside the region.
  virtual void crop(const Rect& kept);
  // The clicks must be on the grid. Returns the device's seconds.
  virtual double activate(std::span<const Click> clicks, const Brush& brush) = 0;

  virtual Summary summarize(const Rect& region) = 0;
  // This tries harder than summarize(), which leaves out a hash that would be slow.
  virtual std::optional<std::uint64_t> hash() { return summarize(kEverywhere).hash; }
  // The viewport must lie within the grid's area, as Viewport::within() makes it.
  virtual View sample(const Viewport& viewport) = 0;
  // Shows as much of any viewport as can have cells.
  virtual View view(const Viewport& viewport) { return sample(viewport.within(topology_.area())); }

  // An engine takes snapshots if that is many times faster than reading the cells.
  virtual bool takesSnapshots() const { return false; }
  // Returns nothing if the snapshot would take more memory than that.
  virtual std::optional<Snapshot> snapshot(std::uint64_t /*mostBytes*/) { return std::nullopt; }
  // The snapshot must also be of the same device and grid, and of a rule with as many states.
  virtual bool canRestore(const Snapshot& /*snapshot*/) const { return false; }
  // Replaces every cell.
  virtual void restore(const Snapshot& /*snapshot*/) {}
  // If it can compare, holds() tells whether the engine has just the cells of a snapshot that it could
  // restore.
  virtual bool comparesSnapshots() const { return false; }
  virtual bool holds(const Snapshot& /*snapshot*/) { return false; }

 protected:
  Engine(Rule rule, const Topology& topology) : rule_(std::move(rule)), topology_(topology) {}
  void setRule(const Rule& rule) { rule_ = rule; }
  // Returns 0 or 1. A rule's phase depends on nothing else.
  std::uint64_t parity() const { return generation_.bit(0) ? 1 : 0; }
  // By default, this runs one generation at a time.
  virtual Work computeTraced(std::uint64_t generations, Trace& trace, const Cancelled& cancelled);

 private:
  static constexpr std::size_t kAnyTiles = std::numeric_limits<std::size_t>::max();

  virtual Work compute(std::uint64_t generations, const Cancelled& cancelled) = 0;

  Rule rule_;
  Topology topology_;
  Count generation_;
  double batchSize_ = 0;
  bool lastBatchSlowed_ = false;
};

// Returns the cells that these clicks bring to life, for an engine that has no kernel to do it.
Pattern cellsSeededBy(std::span<const Click> clicks, const Brush& brush, const Topology& topology);

}  // namespace vklife
