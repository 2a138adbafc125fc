#pragma once

// The Vulkan objects behind this folder's classes. Vulkan-Hpp takes seconds to compile, so only code that
// calls Vulkan includes this.

#include <algorithm>
#include <array>
#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include <vulkan/vulkan_raii.hpp>

#include "sim/gpu/device.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/gpu/instance.hpp"
#include "sim/gpu/kernel.hpp"
#include "sim/gpu/resources.hpp"

namespace vklife::gpu {

struct Instance::Handles {
  std::atomic<std::size_t> validationMessages = 0;
  bool debugNames = false;
  std::function<Fault()> nextFault;
  vk::raii::Context context{vkGetInstanceProcAddr};
  vk::raii::Instance instance = nullptr;
  vk::raii::DebugUtilsMessengerEXT messenger = nullptr;
  std::vector<vk::raii::PhysicalDevice> physicalDevices;
};

struct Device::Handles {
  const Instance::Handles& instance;
  const vk::raii::PhysicalDevice& physical;
  // Another thread may use another queue of this device, so wait for the queue, never for the device.
  std::shared_ptr<const vk::raii::Device> shared;
  const vk::raii::Device& device;
  std::uint32_t queueFamily = 0;
  vk::raii::Queue queue = nullptr;
  std::optional<std::uint32_t> spareFamily = std::nullopt;
  // Every compute kernel has this one layout: see Bindings.
  vk::raii::DescriptorSetLayout kernelSetLayout = nullptr;
  vk::raii::PipelineLayout kernelLayout = nullptr;

  mutable bool lostByInjection = false;

  // If a test has asked for a fault, throws the exception that Vulkan-Hpp would throw for it.
  void injectFault() const {
    const Fault fault = instance.nextFault ? instance.nextFault() : Fault::None;
    lostByInjection = lostByInjection || fault == Fault::DeviceLost;
    if (lostByInjection) throw vk::DeviceLostError("injected");
    if (fault == Fault::OutOfMemory) throw vk::OutOfDeviceMemoryError("injected");
  }

  // Names an object for validation messages, RenderDoc and Nsight.
  template <typename Object>
  void name(const Object& object, const std::string& text) const {
    if (!instance.debugNames) return;
    const auto handle = reinterpret_cast<std::uint64_t>(static_cast<typename Object::CType>(*object));
    device.setDebugUtilsObjectNameEXT({Object::objectType, handle, text.c_str()});
  }
};

// An allocation of Vulkan memory, which is counted in its Device's totals until it is destroyed.
class Allocation {
 public:
  Allocation(Device& device, const vk::MemoryRequirements& needs, Memory where, bool hasAddress = false);
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  const vk::raii::DeviceMemory& memory() const { return memory_; }

 private:
  Device& device_;
  std::uint64_t deviceBytes_;
  std::uint32_t heap_ = 0;
  vk::raii::DeviceMemory memory_ = nullptr;
};

struct Buffer::Handles {
  std::unique_ptr<Allocation> allocation;
  vk::raii::Buffer buffer = nullptr;
};

struct Image::Handles {
  std::unique_ptr<Allocation> allocation;
  vk::raii::Image image = nullptr;
  vk::raii::ImageView view = nullptr;
};

struct Kernel::Handles {
  vk::raii::Pipeline pipeline = nullptr;
};

constexpr vk::ImageSubresourceRange kWholeImage{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};

inline bool hasExtension(const std::vector<vk::ExtensionProperties>& extensions, std::string_view name) {
  return std::ranges::any_of(extensions, [&](const auto& one) { return one.extensionName.data() == name; });
}

// Throws the DeviceError that corresponds to a Vulkan error, with advice for the user.
[[noreturn]] void throwDeviceError(const vk::SystemError& error);

template <typename Call>
decltype(auto) translateVulkanErrors(const Call& call) {
  try {
    return call();
  } catch (const vk::SystemError& error) {
    throwDeviceError(error);
  }
}

}  // namespace vklife::gpu
