#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

namespace vklife {

// An exclusive claim on a file, which ends with this object or with the process, however that dies.
class FileLock {
 public:
  // Creates the file, but not its folder. Returns nothing if it cannot, or if another FileLock in any process
  // has it. The holder may delete the file.
  static std::optional<FileLock> tryAcquire(const std::filesystem::path& path) {
    std::error_code ignored;
    return tryAcquire(path, ignored);
  }
  // This also sets `error` if the cause is not another holder. Some network file systems have no locks.
  static std::optional<FileLock> tryAcquire(const std::filesystem::path& path, std::error_code& error);

  FileLock(FileLock&&) = default;
  FileLock& operator=(FileLock&&) = default;

 private:
  explicit FileLock(std::shared_ptr<void> file) : file_(std::move(file)) {}

  // This is the system's handle of the open file.
  std::shared_ptr<void> file_;
};

}  // namespace vklife
