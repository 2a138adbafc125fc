#include <fmt/format.h>

#include "sim/base/option_name.hpp"
#include "sim/base/wording.hpp"
#include "sim/gpu/vulkan.hpp"

namespace vklife::gpu {
namespace {

// The cache is limited since a software driver uses a megabyte or two per kernel.
constexpr std::size_t kMaxCachedKernels = 48;
// Smaller allocations are not checked against the driver's memory budget. It is only an estimate, and the
// window needs small allocations to keep working.
constexpr double kMinBudgetedBytes = 128 << 20;

// Returns how much of the device's memory is still free, if the driver reports it. Some drivers allow
// allocations beyond that, and the process then swaps or is killed.
std::optional<std::uint64_t> freeMemoryBudget(const vk::raii::PhysicalDevice& physical, DeviceType type) {
  if (!hasExtension(physical.enumerateDeviceExtensionProperties(), VK_EXT_MEMORY_BUDGET_EXTENSION_NAME))
    return std::nullopt;
  const auto answer = physical.getMemoryProperties2<vk::PhysicalDeviceMemoryProperties2,
                                                    vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
  const auto& memory = answer.get<vk::PhysicalDeviceMemoryProperties2>().memoryProperties;
  const auto& budget = answer.get<vk::PhysicalDeviceMemoryBudgetPropertiesEXT>();
  HeapBytes unspent{};
  for (std::uint32_t heap = 0; heap < memory.memoryHeapCount; ++heap)
    unspent[heap] = budget.heapBudget[heap] - std::min(budget.heapUsage[heap], budget.heapBudget[heap]);
  return bytesForCells(memory, type, unspent);
}

std::uint32_t chooseQueueFamily(const vk::raii::PhysicalDevice& physical) {
  const auto families = physical.getQueueFamilyProperties();
  // Screenshots need graphics, but a device with compute alone can still simulate.
  for (const vk::QueueFlags wanted : {vk::QueueFlagBits::eCompute | vk::QueueFlagBits::eGraphics,
                                      vk::QueueFlags(vk::QueueFlagBits::eCompute)}) {
    for (std::uint32_t family = 0; family < families.size(); ++family) {
      if ((families[family].queueFlags & wanted) == wanted) return family;
    }
  }
  throw DeviceError(
      fmt::format("The device has no compute queue. Choose another with {}.", optionName("device")));
}

// A compute-only queue can run concurrently with the graphics queue.
std::optional<std::uint32_t> computeOnlyFamily(const vk::raii::PhysicalDevice& physical) {
  const auto families = physical.getQueueFamilyProperties();
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    const vk::QueueFlags flags = families[family].queueFlags;
    if ((flags & vk::QueueFlagBits::eCompute) && !(flags & vk::QueueFlagBits::eGraphics)) return family;
  }
  return std::nullopt;
}

vk::raii::Device openDevice(const vk::raii::PhysicalDevice& physical, const DeviceInfo& info,
                            const std::vector<std::uint32_t>& families, bool presents) {
  std::vector<const char*> extensions;
  if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  constexpr const char* kPortability = "VK_KHR_portability_subset";
  if (hasExtension(physical.enumerateDeviceExtensionProperties(), kPortability)) {
    extensions.push_back(kPortability);
  }

  vk::PhysicalDeviceFeatures2 features;
  features.features.shaderStorageImageExtendedFormats = VK_TRUE;
  const auto enable = [&](const char* extension, auto& feature) {
    extensions.push_back(extension);
    feature.pNext = std::exchange(features.pNext, &feature);
  };
  vk::PhysicalDeviceSubgroupSizeControlFeaturesEXT subgroups(
      static_cast<vk::Bool32>(info.subgroupSizeControl), static_cast<vk::Bool32>(info.shuffles));
  if (info.subgroupSizeControl || info.shuffles)
    enable(VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME, subgroups);
  vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics(VK_TRUE);
  if (info.kernelStatistics) enable(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, statistics);
  vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR reconvergence(VK_TRUE);
  if (info.subgroupsReconverge)
    enable(VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME, reconvergence);
  vk::PhysicalDeviceBufferDeviceAddressFeatures addresses(VK_TRUE);
  if (info.buffersByAddress) enable(VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME, addresses);

  const float priority = 0.5F;
  std::vector<vk::DeviceQueueCreateInfo> queues;
  queues.reserve(families.size());
  for (const std::uint32_t family : families)
    queues.emplace_back(vk::DeviceQueueCreateFlags(), family, 1, &priority);
  return physical.createDevice({{}, queues, {}, extensions, nullptr, &features});
}

std::unique_ptr<Device::Handles> handlesOf(const Instance::Handles& instance,
                                           const vk::raii::PhysicalDevice& physical,
                                           const std::shared_ptr<const vk::raii::Device>& device,
                                           std::uint32_t family) {
  return std::make_unique<Device::Handles>(
      Device::Handles{instance, physical, device, *device, family, device->getQueue(family, 0)});
}

std::unique_ptr<Device::Handles> open(const Instance::Handles& instance, const DeviceInfo& info,
                                      const std::optional<GraphicsOptions>& drawing) {
  if (!info.whyUnusable.empty())
    throw DeviceError(fmt::format("{} {}. Choose another device with {}.", info.name, info.whyUnusable,
                                  optionName("device")));
  const vk::raii::PhysicalDevice& physical = instance.physicalDevices.at(info.index);
  const std::optional<std::uint32_t> presenting = drawing ? drawing->presentFamily : std::nullopt;
  std::vector families{presenting ? *presenting : chooseQueueFamily(physical)};
  const std::optional<std::uint32_t> spare = drawing ? computeOnlyFamily(physical) : std::nullopt;
  if (spare && spare != families.front()) families.push_back(*spare);
  auto handles = handlesOf(
      instance, physical,
      std::make_shared<const vk::raii::Device>(openDevice(physical, info, families, presenting.has_value())),
      families.front());
  if (families.size() > 1) handles->spareFamily = spare;
  return handles;
}

void createKernelLayout(Device::Handles& handles) {
  std::vector<vk::DescriptorSetLayoutBinding> bindings;
  for (std::uint32_t binding = 0; binding < kImageBindings + kBufferBindings; ++binding) {
    const auto type =
        binding < kImageBindings ? vk::DescriptorType::eStorageImage : vk::DescriptorType::eStorageBuffer;
    bindings.emplace_back(binding, type, 1, vk::ShaderStageFlagBits::eCompute);
  }
  handles.kernelSetLayout = handles.device.createDescriptorSetLayout({{}, bindings});
  const vk::PushConstantRange constants(vk::ShaderStageFlagBits::eCompute, 0, kPushBytes);
  handles.kernelLayout = handles.device.createPipelineLayout({{}, *handles.kernelSetLayout, constants});
  handles.name(handles.kernelLayout, "kernel layout");
}

}  // namespace

Device::Device(const Instance& instance, const DeviceInfo& info,
               const std::optional<GraphicsOptions>& drawing)
    : Device(info, translateVulkanErrors([&] { return open(instance.handles(), info, drawing); })) {}

Device::Device(DeviceInfo info, std::unique_ptr<Handles> handles)
    : info_(std::move(info)), handles_(std::move(handles)) {
  translateVulkanErrors([&] {
    createKernelLayout(*handles_);
    commands_ = std::make_unique<Commands>(*this);
  });
}

std::shared_ptr<Device> Device::openForCompute() {
  const std::optional<std::uint32_t> family = std::exchange(handles_->spareFamily, std::nullopt);
  return std::make_shared<Device>(info_, translateVulkanErrors([&] {
                                    return family ? handlesOf(handles_->instance, handles_->physical,
                                                              handles_->shared, *family)
                                                  : open(handles_->instance, info_, std::nullopt);
                                  }));
}

std::shared_ptr<Device> Device::reopen() const {
  auto device = std::make_shared<Device>(
      info_, translateVulkanErrors([&] { return open(handles_->instance, info_, std::nullopt); }));
  device->compiler_ = compiler_;
  device->checks_ = checks_;
  return device;
}

Device::~Device() = default;

std::shared_ptr<const Kernel> Device::kernel(const KernelSpec& spec) {
  auto found = kernels_.find(spec);
  if (found == kernels_.end())
    found = kernels_.emplace(spec, CachedKernel{std::make_shared<const Kernel>(*this, spec)}).first;
  found->second.lastUse = ++kernelUses_;
  return found->second.kernel;
}

void Device::evictOldKernels() {
  const auto priorityOf = [](const auto& entry) {
    return std::pair(entry.second.kernel.use_count() > 1, entry.second.lastUse);
  };
  while (kernels_.size() > kMaxCachedKernels) {
    const auto oldest = std::ranges::min_element(kernels_, {}, priorityOf);
    if (oldest->second.kernel.use_count() > 1) return;
    kernels_.erase(oldest);
  }
}

double Device::run(const std::string& pass, const std::function<void(Commands&)>& record) {
  double seconds = 0;
  try {
    seconds = translateVulkanErrors([&] { return commands_->run(pass, record); });
  } catch (const OutOfMemory& error) {
    // Part of the work may have run, so the device's data cannot be trusted. OutOfMemory would tell the
    // caller that it is intact.
    throw DeviceError(error.what());
  }
  busySeconds_ += seconds;
  // Kernels are evicted only here, when the device is certainly not executing any of them.
  evictOldKernels();
  return seconds;
}

void Device::requireMemory(double bytes) const {
  auto free = static_cast<double>(info_.memoryBytes - allocatedBytes_);
  if (bytes >= kMinBudgetedBytes) {
    if (const auto unspent =
            translateVulkanErrors([&] { return freeMemoryBudget(handles_->physical, info_.type); }))
      free = std::min(free, static_cast<double>(*unspent));
  }
  if (bytes <= free) return;
  throw OutOfMemory(
      fmt::format("Not enough memory: this needs {}, and {} has {} free. Use a smaller grid or pattern.",
                  describeBytes(bytes), info_.name, describeBytes(free)));
}

void throwDeviceError(const vk::SystemError& error) {
  switch (static_cast<vk::Result>(error.code().value())) {
    case vk::Result::eErrorTooManyObjects:
    case vk::Result::eErrorMemoryMapFailed:
    case vk::Result::eErrorOutOfDeviceMemory:
    case vk::Result::eErrorOutOfHostMemory:
      throw OutOfMemory(kOutOfMemoryAdvice);
    case vk::Result::eErrorDeviceLost:
      throw DeviceLost(
          fmt::format("The graphics device was lost. Start vklife again, or choose another device with {}.",
                      optionName("device")));
    default:
      throw DeviceError(
          fmt::format("The Vulkan driver failed ({}). Update it, or choose another device with {}.",
                      error.what(), optionName("device")));
  }
}

}  // namespace vklife::gpu
