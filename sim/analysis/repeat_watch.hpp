#pragma once

#include <optional>

#include "sim/analysis/seen_states.hpp"

namespace vklife {

// Notices that a universe which someone else is running has begun to repeat, in place or as a ship. It looks
// every few batches, so it costs little at any speed. An edit needs a new one.
class RepeatWatch {
 public:
  // The result is at least 1, and a batch must not go farther.
  Count generationsToNextLook(const Count& generation) const;
  // Call it after each batch. Returns a multiple of the period, once the cells have repeated after that many.
  std::optional<Count> look(Engine& engine);

 private:
  // This is a multiple of the commonest periods.
  static constexpr std::uint64_t kShortestInterval = 12;
  static constexpr std::size_t kMostRemembered = std::size_t{1} << 16;

  // The hashes say that these cells will be back at the next look.
  struct Forecast {
    Pattern cells;
    Count generations;
    Point shift;
  };

  void fitIntervalToBatches();

  SeenStates seen_{kMostRemembered};
  std::optional<Forecast> forecast_;
  std::uint64_t interval_ = kShortestInterval;
  Count nextLook_;
  std::uint64_t batches_ = 0;
};

}  // namespace vklife
