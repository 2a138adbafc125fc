#include "sim/os/hardware.hpp"

#include <algorithm>
#include <thread>

#include "sim/os/windows/win32.hpp"

namespace vklife {

unsigned usableCores() { return std::max(std::thread::hardware_concurrency(), 1U); }

std::uint64_t usableMemoryBytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

}  // namespace vklife
