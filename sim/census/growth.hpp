#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/base/progress.hpp"
#include "sim/census/scratch_plane.hpp"

namespace vklife {

// This is the code of cells that neither repeat nor grow.
constexpr std::string_view kPathological = "PATHOLOGICAL";

struct LinearGrowth {
  static constexpr std::size_t kLongestPeriod = 4800;

  // The population rises by `cells` in every `period` generations.
  std::uint64_t period = 0;
  std::int64_t cells = 0;
  // The code starts with "yl".
  std::string apgcode;
};

// Takes the populations of successive generations, and finds periods of up to a third of their number.
std::optional<LinearGrowth> linearGrowthOf(std::span<const std::uint64_t> populations);

// Runs the cells alone. They must soon grow steadily.
std::optional<LinearGrowth> findLinearGrowth(const hashlife::BaseCase& kernel, const Shape& cells,
                                             const Cancelled& cancelled);

// Takes a soup's populations at even intervals from its start, and returns a code such as "zz_LINEAR" for the
// power of time that they follow, or kPathological.
std::string_view codeOfIrregularGrowth(std::span<const std::uint64_t> populations);

}  // namespace vklife
