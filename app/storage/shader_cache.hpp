#pragma once

#include <memory>

#include "sim/gpu/device.hpp"

namespace vklife {

// Makes the device keep compiled shaders in the cache folder. The lab does without, to time the builds.
std::shared_ptr<gpu::Device> withShaderCache(std::shared_ptr<gpu::Device> device);

}  // namespace vklife
