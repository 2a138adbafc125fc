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

// The header, and a row for each sample.
void writePopulationCsv(std::ostream& output, std::span<const PopulationSample> samples);
// One more row.
void appendPopulationCsv(std::ostream& output, const PopulationSample& sample);

}  // namespace vklife
