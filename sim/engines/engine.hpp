#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include "sim/base/progress.hpp"
#include "sim/engines/tuning.hpp"
#include "sim/rules/rule.hpp"
#include "sim/space/chance.hpp"
#include "sim/space/pattern.hpp"
#include "sim/space/summary.hpp"
#include "sim/space/topology.hpp"
#include "sim/space/view.hpp"

namespace vklife {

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

// A blend says what a pattern's non-dead cells do to the cells under them. The values are shared with
// shaders/tiles/write.comp.
enum class Blend : std::uint8_t {
  Or,     // Replaces them.
  Xor,    // Replaces the dead ones, and kills the others.
  Erase,  // Kills them.
};

// A copy of an engine's cells, in a form that only that kind of engine can read.
struct Snapshot {
  std::any cells;
  std::uint64_t bytes = 0;
};

// A universe and a way to run it. It starts empty. Every call returns when its work is done, and whatever
// lies outside the grid is ignored.
class Engine {
 public:
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  const Rule& rule() const { return rule_; }
  const Topology& topology() const { return topology_; }
  std::uint64_t generation() const { return generation_; }
  void setGeneration(std::uint64_t generation) { generation_ = generation; }

  // The new rule must have as many states as the present one. If this throws, nothing has changed.
  virtual void configure(const Rule& rule, const Tuning& tuning) = 0;
  // Builds the kernels that advancing this far needs, so that it is not part of a timing. Returns the seconds
  // that they took to build, now or earlier.
  virtual double prepare(std::uint64_t /*generations*/) { return 0; }
  // Advancing by a multiple of this is fastest.
  virtual std::uint64_t stride() const { return 1; }
  // If it is cancelled or memory runs out, it stops early, and the universe is whole at generation().
  // `cancelled` must not call the engine.
  Work advance(std::uint64_t generations, const Cancelled& cancelled = {}) {
    return compute(generations, cancelled ? cancelled : [] { return false; });
  }

  Pattern read(const Rect& region) {
    return readAtMost(region, std::numeric_limits<std::size_t>::max()).value_or(Pattern());
  }
  // Returns nothing if the cells take more tiles than that.
  virtual std::optional<Pattern> readAtMost(const Rect& region, std::size_t mostTiles) = 0;
  // Puts every cell in `cells` for as long as `use` runs, which must not call the engine.
  virtual void lendCells(Pattern& cells, const std::function<void()>& use) {
    cells = read(kEverywhere);
    use();
  }
  void write(const Pattern& pattern) { stamp(pattern, Blend::Or); }
  virtual void stamp(const Pattern& pattern, Blend blend) = 0;
  // Replaces a region; a density of 0 clears it.
  virtual void fill(const Rect& region, const Soup& soup) = 0;
  // The clicks must be on the grid. Returns the device's seconds.
  virtual double activate(std::span<const Click> clicks, const Brush& brush) = 0;

  virtual Summary summarize(const Rect& region) = 0;
  virtual View sample(const Viewport& viewport) = 0;

  // An engine takes snapshots if that is many times faster than reading the cells.
  virtual bool takesSnapshots() const { return false; }
  // Returns nothing if the snapshot would take more memory than that.
  virtual std::optional<Snapshot> snapshot(std::uint64_t /*mostBytes*/) { return std::nullopt; }
  // The snapshot must also be of the same device and grid, and of a rule with as many states.
  virtual bool canRestore(const Snapshot& /*snapshot*/) const { return false; }
  // Replaces every cell.
  virtual void restore(const Snapshot& /*snapshot*/) {}

 protected:
  Engine(Rule rule, const Topology& topology) : rule_(std::move(rule)), topology_(topology) {}
  void setRule(const Rule& rule) { rule_ = rule; }

 private:
  virtual Work compute(std::uint64_t generations, const Cancelled& cancelled) = 0;

  Rule rule_;
  Topology topology_;
  std::uint64_t generation_ = 0;
};

}  // namespace vklife
