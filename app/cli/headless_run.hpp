#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/cli/terminal.hpp"
#include "sim/analysis/identify.hpp"
#include "sim/engines/batcher.hpp"
#include "sim/os/interruption.hpp"

namespace vklife {

struct RunPlan {
  std::uint64_t steps = 0;
  bool identifies = false;
  // Starts the progress line, which is left out if this is empty.
  std::string label{};
  // `sample` is called at `firstSample`, or else the run's first generation, and every `every` after it.
  std::uint64_t every = 1;
  std::optional<std::uint64_t> firstSample = std::nullopt;
  std::function<void()> sample{};
  std::function<void()> afterBatch{};
};

struct RunOutcome {
  // Of stepping alone.
  double seconds = 0;
  double cellUpdates = 0;
  // Set if the plan identifies.
  std::optional<Identity> identity;
  bool interrupted = false;
  // The message, if memory ran out.
  std::optional<std::string> shortage;

  double rate() const { return seconds > 0 ? cellUpdates / seconds : 0; }
};

// Steps an engine until its steps are done, the pattern repeats, memory runs out or the user interrupts.
class HeadlessRun {
 public:
  HeadlessRun(Engine& engine, RunPlan plan, const Interruption& interruption);

  // False if the run ended sooner, or ended there with a repeat.
  bool advance(std::uint64_t generations);
  // Does whatever is left.
  RunOutcome finish();

 private:
  bool cutShort() const;
  // The first generation from this one on that is sampled.
  std::uint64_t nextSampleFrom(std::uint64_t generation) const;
  void step(std::uint64_t most);
  void observe();

  Engine& engine_;
  RunPlan plan_;
  const Interruption& interruption_;
  std::uint64_t start_;
  bool started_ = false;
  Batcher batcher_;
  Progress progress_;
  std::optional<Identifier> identifier_;
  RunOutcome outcome_;
};

}  // namespace vklife
