#include "sim/analysis/population_csv.hpp"

#include <ostream>

#include <fmt/format.h>

namespace vklife {

void writePopulationCsv(std::ostream& output, std::span<const PopulationSample> samples) {
  output << kPopulationCsvHeader << '\n';
  for (const PopulationSample& sample : samples) appendPopulationCsv(output, sample);
}

void appendPopulationCsv(std::ostream& output, const PopulationSample& sample) {
  output << fmt::format("{},{}\n", sample.generation, sample.population);
}

}  // namespace vklife
