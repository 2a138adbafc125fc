#include "sim/analysis/repeat_watch.hpp"

#include <utility>

#include "sim/analysis/same_cells.hpp"

namespace vklife {

Count RepeatWatch::generationsToNextLook(const Count& generation) const {
  return nextLook_ > generation ? nextLook_ - generation : 1;
}

std::optional<Count> RepeatWatch::look(Engine& engine) {
  const Count generation = engine.generation();
  ++batches_;
  if (generation < nextLook_) return std::nullopt;
  if (const std::optional<Forecast> forecast = std::exchange(forecast_, std::nullopt)) {
    if (generation == nextLook_ && holdsExactly(engine, forecast->cells, forecast->shift))
      return forecast->generations;
  } else if (nextLook_ != 0) {
    fitIntervalToBatches();
  }
  batches_ = 0;

  const Summary summary = engine.summarize(kEverywhere);
  if (summary.population == 0) return engine.rule().alternates() ? 2 : 1;
  // A tree that is too large to hash quickly is not watched.
  const std::vector<Resemblance> earlier =
      summary.hash ? seen_.note(engine, summary) : std::vector<Resemblance>();
  if (!earlier.empty())
    forecast_ = {engine.read(kEverywhere), generation - earlier.front().generation, earlier.front().shift};
  nextLook_ = generation + (forecast_ ? forecast_->generations : interval_);
  return std::nullopt;
}

// A batch lasts about a frame, so counting them tells the speed without a clock.
void RepeatWatch::fitIntervalToBatches() {
  constexpr std::uint64_t kFewestBatches = 6;
  constexpr std::uint64_t kLongestInterval = kShortestInterval << 28;
  if (batches_ < kFewestBatches) interval_ = std::min(2 * interval_, kLongestInterval);
  for (std::uint64_t batches = batches_; batches > 3 * kFewestBatches && interval_ > kShortestInterval;
       batches /= 2) {
    interval_ /= 2;
  }
}

}  // namespace vklife
