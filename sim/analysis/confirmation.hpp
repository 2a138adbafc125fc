#pragma once

#include <optional>

#include "sim/analysis/identity.hpp"
#include "sim/analysis/saved_state.hpp"
#include "sim/analysis/seen_states.hpp"

namespace vklife {

// Runs the engine from `start` to a later generation. Returns false if that is cancelled.
bool replay(Engine& engine, const SavedState& start, const Count& generation,
            const ProgressCallback& onProgress);

// Compares the engine's cells with those of the earlier generation, by running again from `start`. If they
// are the same, it finds where the cycle began and leaves the engine at the first repeat. If not, or if it is
// cancelled, it leaves the engine as it was.
std::optional<Identity> confirmRepeat(Engine& engine, const SavedState& start, const Resemblance& earlier,
                                      const ProgressCallback& onProgress);

}  // namespace vklife
