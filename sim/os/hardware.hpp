#pragma once

#include <cstdint>

// These tell how much of the machine this process may use.
namespace vklife {

unsigned usableCores();
std::uint64_t usableMemoryBytes();

}  // namespace vklife
