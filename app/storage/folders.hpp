#pragma once

#include <filesystem>
#include <memory>

#include "sim/gpu/device.hpp"

namespace vklife {

// vklife's own, by the XDG convention; empty if the user has no home.
std::filesystem::path configFolder();
std::filesystem::path cacheFolder();

// With its compiled shaders kept in the cache folder. The lab opens its own without, to time the builds.
std::shared_ptr<gpu::Device> openCachingDevice(const gpu::Instance& instance, const gpu::DeviceInfo& device);

}  // namespace vklife
