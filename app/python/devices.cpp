#include "app/python/devices.hpp"

#include <optional>
#include <utility>

#include "app/launch/search_setup.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife::python {

const gpu::Instance& Devices::instance() {
  const std::scoped_lock lock(mutex_);
  return vulkan_.get();
}

SharedDevice* Devices::open(const DeviceRequest& request, Notices& notices) {
  const std::optional<gpu::DeviceInfo> card = chooseDevice(vulkan_, request, notices);
  if (card && !shared_.contains(card->index)) {
    std::shared_ptr<gpu::Device> device = openDevice(vulkan_.get(), *card);
    shared_[card->index].device = std::move(device);
  }
  return card ? &shared_.at(card->index) : nullptr;
}

SharedDevice* Devices::sharedFor(DeviceUse use, const EngineOptions& options, Notices& notices) {
  const std::scoped_lock lock(mutex_);
  Notices aboutChoice;
  SharedDevice* const shared = open(deviceRequestOf(use, options), aboutChoice);
  for (const std::string& notice : aboutChoice) {
    if (givenNotices_.insert(notice).second) notices.push_back(notice);
  }
  if (shared != nullptr) isInUse_ = true;
  return shared;
}

void Devices::lendDefault(const std::function<void(gpu::Device&)>& use) {
  std::unique_lock lock(mutex_);
  Notices premature;
  SharedDevice* const shared = open({}, premature);
  lock.unlock();
  if (shared == nullptr) return;
  const FairMutex::Lock deviceLock(shared->mutex);
  try {
    use(*shared->device);
  } catch (const gpu::DeviceLost&) {
    shared->device = shared->device->reopen();
    throw;
  }
}

Search::Resources Devices::searchResources(const EngineOptions& options, const SoupSource& source) {
  const std::scoped_lock lock(mutex_);
  return searchResourcesOf(vulkan_, options, source);
}

}  // namespace vklife::python
