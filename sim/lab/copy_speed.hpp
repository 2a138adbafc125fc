#pragma once

#include "sim/gpu/device.hpp"

namespace vklife {

// Returns the bytes per second, read and written together, of a kernel that copies more than a cache holds.
double measureCopySpeed(gpu::Device& device);

}  // namespace vklife
