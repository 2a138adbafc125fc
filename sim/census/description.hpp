#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/engines/engine.hpp"

// These describe a whole universe as one object, for Identify. They run a copy of the cells on the CPU and
// leave the engine as it was. They give nothing for a rule without objects, for a pattern of over
// kMostCellsDescribed cells, for one that needs the edges of a bounded grid, or if they are cancelled.
namespace vklife {

constexpr std::uint64_t kMostCellsDescribed = 100'000;

struct CycleDescription {
  // This is empty if every phase is too large for a code.
  std::string apgcode;
  // This is empty if the object has no name.
  std::string name;
  // This is the mean number of cells that change in a generation.
  double heat = 0;
  // An oscillator's box holds all its phases. A ship's is that of its widest and its tallest phase.
  Size box;
};

// The engine must be at a generation of a cycle of this period.
std::optional<CycleDescription> describeCycle(Engine& engine, std::uint64_t period,
                                              const Cancelled& cancelled);

struct GrowthDescription {
  // A gun stays where it is. Anything else that grows steadily leaves a trail, as a puffer or a rake does.
  enum class Kind : std::uint8_t { Gun, Puffer };

  Kind kind = Kind::Puffer;
  // The population rises by `cells` in every `period` generations.
  std::uint64_t period = 0;
  std::int64_t cells = 0;
  // This is apgsearch's code for the population's course, which starts with "yl".
  std::string apgcode;
  std::string name;
};

// Recognises growth by a constant number of cells in each period, of up to 4,800 generations.
std::optional<GrowthDescription> describeGrowth(Engine& engine, const Cancelled& cancelled);

}  // namespace vklife
