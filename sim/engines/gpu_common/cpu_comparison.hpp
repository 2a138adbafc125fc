#pragma once

#include <cstdint>

#include "sim/engines/engine.hpp"

// Brief comparisons of a GPU engine with the reference, for gpu::KernelChecks. Each takes a check engine,
// which is small and empty and runs the same kernels as the user's, and returns whether it agrees with the
// reference.
namespace vklife {

// Returns a grid with the same kind of edges. The size must be even, and a sphere takes only its width.
Topology checkGridOf(const Topology& grid, Size size);

// Runs a soup that fills `area`. With `traced`, the population of each generation is compared too. The soup
// has at most `maxStates` states.
bool stepsLikeCpu(Engine& checkEngine, const Rect& area, std::uint64_t generations, bool traced = false,
                  int maxStates = kMaxStates);
// Runs one generation of a range rule. The CPU computes only as many cells as it can in a moment.
bool stepsRangeLikeCpu(Engine& checkEngine);

// Writes, fills, reads and summarizes.
bool storesLikeCpu(Engine& checkEngine);
bool activatesLikeCpu(Engine& checkEngine);
bool samplesLikeCpu(Engine& checkEngine);
bool comparesLikeCpu(Engine& checkEngine);

}  // namespace vklife
