#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "app/launch/late_device.hpp"
#include "app/launch/open_device.hpp"
#include "app/python/fair_mutex.hpp"
#include "sim/formats/files.hpp"
#include "sim/search/search.hpp"

namespace vklife::python {

// The universes on one card take turns on one device. Opening a device and building its kernels takes far
// longer than a small pattern's run, and drivers allow only a few dozen devices.
struct SharedDevice {
  FairMutex mutex;
  // Use this only while holding the mutex.
  std::shared_ptr<gpu::Device> device;
};

// The process's Vulkan devices, which are opened on first use. Any thread may call this.
class Devices {
 public:
  // Throws DeviceError if there is no driver.
  const gpu::Instance& instance();
  // Returns null if the CPU is to run the universe. Each notice about the choice is given once per process.
  SharedDevice* sharedFor(DeviceUse use, const EngineOptions& options, Notices& notices);
  // Returns whether sharedFor() has returned a device, so that asking it again costs little.
  bool isInUse() const { return isInUse_; }
  // Calls `use` with the default device locked, unless there is none. It gives no notices.
  void lendDefault(const std::function<void(gpu::Device&)>& use);
  DriverThreads& driverThreads() { return driverThreads_; }
  // A search gets a device of its own, since it would keep a shared one busy.
  Search::Resources searchResources(const EngineOptions& options, const SoupSource& source);

 private:
  SharedDevice* open(const DeviceRequest& request, Notices& notices);

  std::mutex mutex_;
  LazyInstance vulkan_;
  // The keys are the cards' indices.
  std::map<std::size_t, SharedDevice> shared_;
  std::set<std::string> givenNotices_;
  std::atomic<bool> isInUse_ = false;
  DriverThreads driverThreads_;
};

}  // namespace vklife::python
