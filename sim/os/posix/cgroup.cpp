#include "sim/os/posix/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <string>

namespace vklife {
namespace {

// A missing file, "max" and -1 all mean that there is no limit.
void applyLimitsOf(const std::filesystem::path& group, CgroupLimits& limits) {
  // Past memory.high, a process is slowed to a crawl instead of killed.
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(group / file) >> bytes)
      limits.memoryBytes = std::min(limits.memoryBytes, bytes);
  }
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0)
    limits.cores = std::min(limits.cores, static_cast<std::uint64_t>(quota / period));
}

}  // namespace

CgroupLimits readCgroupLimits(const std::filesystem::path& root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  // A line is "0::/path" in version 2, and like "4:cpu,cpuacct:/path" in version 1, where each list of
  // controllers has a folder of its own.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    // Trying the files of every other controller would add milliseconds to each start in some sandboxes.
    const auto lists = [all = ',' + controllers + ','](const char* name) {
      return all.find(name) != std::string::npos;
    };
    if (!controllers.empty() && !lists(",cpu,") && !lists(",memory,")) continue;
    // A container may have its own group mounted at the top, and none of the folders that the path names.
    std::filesystem::path group = root / "sys/fs/cgroup" / controllers;
    applyLimitsOf(group, limits);
    for (const std::filesystem::path& name : std::filesystem::path(path).relative_path())
      applyLimitsOf(group /= name, limits);
  }
  return limits;
}

}  // namespace vklife
