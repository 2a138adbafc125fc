#include "sim/os/hardware.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <sched.h>
#include <unistd.h>

namespace vklife {

namespace {

// A container may show all of its host's cores and memory, but allow only a part.
unsigned countCores() {
  unsigned cores = std::thread::hardware_concurrency();
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
    cores = static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  std::ifstream limit("/sys/fs/cgroup/cpu.max");
  if (unsigned quota = 0, period = 0; limit >> quota >> period) cores = std::min(cores, quota / period);
  return std::max(cores, 1U);
}

std::uint64_t measureMemory() {
  const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::uint64_t allowed = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> allowed ? std::min(installed, allowed) : installed;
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
