#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "sim/os/descriptor.hpp"

namespace vklife {

// An exclusive claim on a file, which ends with this object or with the process, however that dies.
class FileLock {
 public:
  // Creates the file, but not its folder. Returns nothing if it cannot, or if another FileLock in any process
  // has it. The holder may delete the file.
  static std::optional<FileLock> tryAcquire(const std::filesystem::path& path);

 private:
  explicit FileLock(Descriptor file) : file_(std::move(file)) {}

  Descriptor file_;
};

}  // namespace vklife
