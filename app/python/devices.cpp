#include "app/python/devices.hpp"

#include <utility>

#include "app/launch/startup.hpp"
#include "app/storage/shader_cache.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife::python {

const gpu::Instance& Devices::instance() {
  const std::scoped_lock lock(mutex_);
  return instance_ ? *instance_ : instance_.emplace();
}

SharedDevice* Devices::sharedFor(const StartOptions& options, Notices& notices) {
  if (options.engine && !infoOf(*options.engine).needsDevice && !options.device) return nullptr;
  const std::scoped_lock lock(mutex_);
  Notices ofChoice;
  gpu::DeviceInfo card;
  try {
    card = chooseDevice(instance(), options, ofChoice);
  } catch (const gpu::DeviceError&) {
    if (options.engine || options.device) throw;
    if (!std::exchange(toldOfNone_, true)) {
      notices.emplace_back(
          "No Vulkan device can be used, so this runs on the CPU: on HashLife where that can, and otherwise "
          "on "
          "the slow cpu engine.");
    }
    return nullptr;
  }
  if (!shared_.contains(card.index)) {
    auto device = withShaderCache(std::make_shared<gpu::Device>(instance(), card));
    shared_[card.index].device = std::move(device);
    notices.insert(notices.end(), ofChoice.begin(), ofChoice.end());
  }
  return &shared_.at(card.index);
}

}  // namespace vklife::python
