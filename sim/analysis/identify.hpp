#pragma once

#include <optional>

#include "sim/analysis/identity.hpp"
#include "sim/analysis/seen_states.hpp"
#include "sim/base/progress.hpp"

namespace vklife {

// Advances until the universe first repeats or dies, and leaves the engine there. Unknown if that takes more
// than `mostGenerations`, or is cancelled.
Identity identify(Engine& engine, std::uint64_t mostGenerations, const ProgressCallback& onProgress);

// identify(), for a caller that does the stepping. It keeps the first generation's cells, and confirms a
// resemblance by running the engine again from those, so it needs no second engine.
class Identifier {
 public:
  explicit Identifier(Engine& engine, std::size_t mostRemembered = SeenStates::kCapacity);

  // Call it at the first generation and at each that follows. Unless it has an answer, it leaves the cells
  // and the generation as they were. `onProgress` hears the share done of a confirmation.
  std::optional<Identity> look(const ProgressCallback& onProgress);

 private:
  struct Sample {
    std::uint64_t generation;
    Pattern cells;
  };

  Sample present() { return {engine_.generation(), engine_.read(kEverywhere)}; }
  void restore(const Sample& sample);
  // False if cancelled.
  bool replayTo(std::uint64_t generation, const ProgressCallback& onProgress);
  // Whether `later` repeats the earlier generation; nothing if cancelled. It moves the engine.
  std::optional<bool> repeats(const Sample& later, const Resemblance& earlier,
                              const ProgressCallback& onProgress);
  std::optional<Identity> confirm(const Resemblance& earlier, const ProgressCallback& onProgress);

  Engine& engine_;
  Sample start_;
  SeenStates seen_;
};

}  // namespace vklife
