#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string_view>

namespace vklife {

struct PopulationSample {
  std::uint64_t generation = 0;
  std::uint64_t population = 0;

  friend bool operator==(const PopulationSample&, const PopulationSample&) = default;
};

constexpr std::string_view kPopulationCsvHeader = "generation,population";

void writePopulationCsv(std::ostream& output, std::span<const PopulationSample> samples);
void appendPopulationCsv(std::ostream& output, const PopulationSample& sample);

}  // namespace vklife
