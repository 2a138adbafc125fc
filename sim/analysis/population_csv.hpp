#pragma once

#include <iosfwd>
#include <span>
#include <string_view>

#include "sim/base/count.hpp"

namespace vklife {

struct PopulationSample {
  Count generation;
  Count population;

  friend bool operator==(const PopulationSample&, const PopulationSample&) = default;
};

constexpr std::string_view kPopulationCsvHeader = "generation,population";

void writePopulationCsv(std::ostream& output, std::span<const PopulationSample> samples);
void appendPopulationCsv(std::ostream& output, const PopulationSample& sample);

}  // namespace vklife
