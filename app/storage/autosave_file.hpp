#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sim/formats/files.hpp"
#include "sim/os/file_lock.hpp"

namespace vklife {

// In the user's state folder; empty if they have none.
std::filesystem::path autosaveFolder();

// One running instance's place for unsaved work. An autosave whose lock is free was left by a crash.
class Autosave {
 public:
  // Throws WriteError.
  static Autosave create(const std::filesystem::path& folder);
  // Latest first. One that is damaged is set aside, with a notice.
  static std::vector<Autosave> claimOrphans(const std::filesystem::path& folder, Notices& notices);

  const std::filesystem::path& path() const { return path_; }
  // The file that the work was tied to, as claimOrphans found it.
  const std::optional<std::filesystem::path>& original() const { return original_; }

  // Throws WriteError.
  void write(const Document& document, const std::optional<std::filesystem::path>& original) const;
  // With its lock. The object must not be used afterwards.
  void remove() const;

 private:
  Autosave(std::filesystem::path path, FileLock lock) : path_(std::move(path)), lock_(std::move(lock)) {}

  std::filesystem::path path_;
  FileLock lock_;
  std::optional<std::filesystem::path> original_;
};

// Throws InputError, and sets the file aside, if it is damaged.
Loaded loadAutosave(const std::filesystem::path& path);

}  // namespace vklife
