#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "sim/formats/files.hpp"

namespace vklife {

// The file that saves go to, and what it was like when vklife last read or wrote it.
class FileBinding {
 public:
  // Notes the file as it is now. Do this before reading it, so that a change during the reading counts.
  explicit FileBinding(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // A reader's notices mean that the file holds something that a save would not write back.
  void noteReading(const Notices& notices);
  // Call this if the work was recovered from an autosave, and not read from the file.
  void noteUnread();
  // Tells the user what a save over the file would lose. The text is empty if nothing would be lost.
  std::string hazard() const;

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  std::optional<Stamp> stampOnDisk() const;

  std::filesystem::path path_;
  std::optional<Stamp> stamp_;
  std::string loss_;
};

}  // namespace vklife
