#include "sim/os/hardware.hpp"

#include <algorithm>
#include <thread>

#include <sched.h>
#include <unistd.h>

#include "sim/os/posix/cgroup.hpp"

namespace vklife {

namespace {

const CgroupLimits& cgroupLimits() {
  static const CgroupLimits limits = readCgroupLimits();
  return limits;
}

// A container or a cluster's job may see all of its host's cores and memory, but be allowed only a part.
unsigned countCores() {
  unsigned cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    cores = static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  cores = static_cast<unsigned>(std::min<std::uint64_t>(cores, cgroupLimits().cores));
  return std::max(cores, 1U);
}

std::uint64_t measureMemory() {
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(installed, cgroupLimits().memoryBytes);
}

}  // namespace

unsigned usableCores() {
  static const unsigned cores = countCores();
  return cores;
}

std::uint64_t usableMemoryBytes() {
  static const std::uint64_t bytes = measureMemory();
  return bytes;
}

}  // namespace vklife
