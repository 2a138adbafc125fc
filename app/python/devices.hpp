#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "app/launch/start_options.hpp"
#include "app/python/turns.hpp"
#include "sim/formats/files.hpp"

namespace vklife::python {

// The universes on one card take turns on one device. Opening a device and building its kernels takes far
// longer than a small pattern's run, and drivers allow only some dozens of them.
struct SharedDevice {
  Turns turns;
  // Use this only during a turn.
  std::shared_ptr<gpu::Device> device;
};

// The process's Vulkan devices, which are opened on first use. Any thread may call this.
class Devices {
 public:
  // Throws DeviceError if there is no driver.
  const gpu::Instance& instance();
  // Returns null if the engine needs no device, or if there is none and the options ask for none.
  SharedDevice* sharedFor(const StartOptions& options, Notices& notices);

 private:
  std::recursive_mutex mutex_;
  std::optional<gpu::Instance> instance_;
  // The keys are the cards' indices.
  std::map<std::size_t, SharedDevice> shared_;
  bool toldOfNone_ = false;
};

}  // namespace vklife::python
