#pragma once

#include <optional>

#include "sim/analysis/identity.hpp"
#include "sim/analysis/seen_states.hpp"
#include "sim/base/progress.hpp"

namespace vklife {

// Advances until the universe first repeats or dies, and leaves the engine there. The result is Unknown if
// that takes more than `mostGenerations`, or is cancelled.
Identity identify(Engine& engine, std::uint64_t mostGenerations, const ProgressCallback& onProgress);

// Does the work of identify() for a caller that does the stepping. It keeps the first generation's cells, and
// confirms a resemblance by running the engine again from those, so it needs no second engine.
class Identifier {
 public:
  explicit Identifier(Engine& engine, std::size_t mostRemembered = SeenStates::kCapacity);

  // Call it at the first generation and at each that follows. Unless it has an answer, it leaves the cells
  // and the generation as they were. `onProgress` hears the share done of a confirmation.
  std::optional<Identity> look(Engine& engine, const ProgressCallback& onProgress);

 private:
  struct Sample {
    Count generation;
    Pattern cells;
  };

  static Sample present(Engine& engine) { return {engine.generation(), engine.read(kEverywhere)}; }
  static void restore(Engine& engine, const Sample& sample);
  bool replayTo(Engine& engine, const Count& generation, const ProgressCallback& onProgress) const;
  // Moves the engine to check that `later` repeats the earlier generation. Returns nothing if cancelled.
  std::optional<bool> repeats(Engine& engine, const Sample& later, const Resemblance& earlier,
                              const ProgressCallback& onProgress) const;
  std::optional<Identity> confirm(Engine& engine, const Resemblance& earlier,
                                  const ProgressCallback& onProgress) const;

  Sample start_;
  SeenStates seen_;
};

}  // namespace vklife
