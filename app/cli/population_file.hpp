#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>

#include "sim/analysis/population_csv.hpp"

namespace vklife {

// A CSV file, or standard output, that grows during a run, so that it can be followed and survives a kill.
class PopulationFile {
 public:
  // `start` is the run's first generation. If it `appends`, the rows of an earlier run stay, and this throws
  // InputError for a file that holds something else.
  PopulationFile(std::filesystem::path path, bool appends, const Count& start);

  // Returns the generation of the last row that an earlier run wrote.
  std::optional<Count> resumesAfter() const { return resumesAfter_; }
  // Unless it appends, the first call replaces the file. Throws WriteError.
  void add(std::span<const PopulationSample> samples);

 private:
  void findEnd(const Count& start);

  std::filesystem::path path_;
  std::optional<Count> resumesAfter_;
  // Appending keeps this many bytes of the file, the last of which may not end a line.
  std::uintmax_t keptBytes_ = 0;
  bool lineEnded_ = true;
  bool hasHeader_ = false;
  std::ofstream file_;
};

}  // namespace vklife
