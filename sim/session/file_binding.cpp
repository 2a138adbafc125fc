#include "sim/session/file_binding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

FileBinding::FileBinding(std::filesystem::path path) : path_(std::move(path)), stamp_(stampOnDisk()) {}

std::optional<FileBinding::Stamp> FileBinding::stampOnDisk() const {
  std::error_code missing;
  const Stamp stamp{std::filesystem::last_write_time(path_, missing),
                    std::filesystem::file_size(path_, missing)};
  return missing ? std::nullopt : std::optional(stamp);
}

void FileBinding::noteReading(const Notices& notices) {
  if (!notices.empty()) loss_ = fmt::format("was not read exactly as it is. {}", fmt::join(notices, " "));
}

void FileBinding::noteUnread() { loss_ = "may hold something that the recovered work lacks."; }

std::string FileBinding::hazard() const {
  const std::optional<Stamp> stamp = stampOnDisk();
  if (!stamp || (stamp == stamp_ && loss_.empty())) return {};
  return fmt::format("{} {}", printable(textOf(path_.filename())),
                     stamp == stamp_ ? loss_ : "has changed on disk since vklife last read or wrote it.");
}

}  // namespace vklife
