#pragma once

#include <span>

#include "sim/analysis/population_csv.hpp"

namespace vklife {

// Fills the panel's width. A line marks the `present` generation, if later ones are known.
void drawPopulationGraph(std::span<const PopulationSample> samples, const Count& present);

}  // namespace vklife
