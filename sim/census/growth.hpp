#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/base/progress.hpp"
#include "sim/census/object_info.hpp"
#include "sim/census/scratch_plane.hpp"
#include "sim/tree/cells.hpp"

// The classifier's test for growth: does the population come to rise by the same amount in every period?
// Every limit here counts work and none counts time, so the answer is the same on every machine.
namespace vklife {

// This is the code of cells that neither repeat nor grow.
constexpr std::string_view kPathological = "PATHOLOGICAL";
constexpr std::string_view kReplicator = "zz_REPLICATOR";

// How hard to look for growth. The default is not to look. Work is counted as in ScratchPlane::work().
struct GrowthBudget {
  // A range of generations, from `first` up to `end`, whose populations are examined. It can reveal periods
  // of up to a third of its length.
  struct Window {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  // Identify and the census of a grid spend a few seconds on each object, and confirm what they find.
  static GrowthBudget thorough();
  // A soup search spends about a second. Its cells have already run for tens of thousands of generations, so
  // it does not confirm.
  static GrowthBudget forSoups();

  // These are tried in turn.
  std::span<const Window> windows{};
  // One attempt ends at either of these limits.
  std::uint64_t maxWork = 0;
  std::uint64_t maxCellsGained = 0;
  // The work of each failed attempt is subtracted from this. Once it is used up, no more attempts are made.
  std::uint64_t workForFailures = 0;
  // If this is set, a window is not begun unless it could be finished at the present cost per generation.
  bool predictsWork = false;
  // If this is set, the growth must also last until a glider has had time to cross the pattern twice, in case
  // something there eats the output.
  bool confirms = false;
};

// Takes the populations of evenly spaced generations, and describes their growth if it is steady. The period
// and the code are apgsearch's.
std::optional<ObjectInfo> linearGrowthOf(std::span<const std::uint64_t> populations);

// Runs the plane, which must be unbounded and take one generation per step. If it grows steadily, this
// returns an object of the kind Growth, with its period, gains and apgcode.
std::optional<ObjectInfo> findSteadyGrowth(ScratchPlane& plane, const Rule& rule, GrowthBudget& budget,
                                           const CancelCallback& cancelled);

// Returns the number of cells gained in that many generations on the unbounded plane, or nothing if that is
// cancelled or takes more than a few seconds' work.
std::optional<Count> gainAfter(const Cells& cells, const Rule& rule, const Count& generations,
                               const CancelCallback& cancelled);

// Takes a soup's populations, sampled at even intervals from its start. Returns a code such as "zz_LINEAR"
// that names the power law which they follow, or else kPathological.
std::string_view codeOfIrregularGrowth(std::span<const std::uint64_t> populations);

}  // namespace vklife
