#pragma once

#include <optional>
#include <vector>

#include "sim/census/classifier.hpp"

// A replicator's copies keep coming back to the soup's ash, so such a soup never settles, and it gets ever
// more costly to run. In HighLife one soup in 250 has one. So a search ends a soup once a replicator has
// clearly escaped from it.
namespace vklife {

// Takes a soup that started within `start`, around the origin, and the cells that it has become. If a
// replicator has escaped, this returns the clusters that repeat. Neither the kernel nor an ArenaRun can
// follow a replicator that far.
std::optional<std::vector<PlacedCluster>> ashBesideEscapedReplicator(const Rect& start, const Shape& cells,
                                                                     ObjectClassifier& classifier);

}  // namespace vklife
