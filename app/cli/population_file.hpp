#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>

#include "sim/analysis/population_csv.hpp"

namespace vklife {

// A CSV file, or standard output, that grows during a run. So it can be followed, and outlasts a kill.
class PopulationFile {
 public:
  // For a run that starts at generation `start`. If it `appends`, the rows of an earlier run stay, and this
  // throws InputError for a file that holds something else.
  PopulationFile(std::filesystem::path path, bool appends, std::uint64_t start);

  // The generation of the last row that an earlier run wrote, if there is one.
  std::optional<std::uint64_t> resumesAfter() const { return resumesAfter_; }
  // Unless it appends, the first call replaces the file. Throws WriteError.
  void add(const PopulationSample& sample);

 private:
  void findEnd(std::uint64_t start);

  std::filesystem::path path_;
  std::optional<std::uint64_t> resumesAfter_;
  // The bytes that stay, and whether the last of them ends a line.
  std::uintmax_t keptBytes_ = 0;
  bool lineEnded_ = true;
  bool hasHeader_ = false;
  std::ofstream file_;
};

}  // namespace vklife
