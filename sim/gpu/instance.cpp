#include <cstdio>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/gpu/loader.hpp"
#include "sim/gpu/vulkan.hpp"
#include "sim/os/environment.hpp"
#include "sim/os/hardware.hpp"

namespace vklife::gpu {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL reportMessage(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                             VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* count) {
  ++*static_cast<std::atomic<std::size_t>*>(count);
  std::fprintf(stderr, "vklife: validation: %s\n", data->pMessage);
  return VK_FALSE;
}

void requestValidation(const vk::raii::Context& context) {
  const auto isValidation = [](const vk::LayerProperties& layer) {
    return std::string_view(layer.layerName.data()) == kValidationLayer;
  };
  const auto layers = context.enumerateInstanceLayerProperties();
  const auto validation = std::ranges::find_if(layers, isValidation);
  if (validation == layers.end()) {
    throw DeviceError(
        "The Vulkan validation layer is not installed. On Debian and Ubuntu, install "
        "vulkan-validationlayers.");
  }
  // The layer reads these settings only from the environment. Old versions need the first variable, and new
  // ones the others. The newest print a warning on standard output if the first is set.
  if (validation->specVersion < VK_MAKE_API_VERSION(0, 1, 4, 0)) {
    setVariableIfUnset("VK_LAYER_ENABLES",
                       "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
                       "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT");
  }
  setVariableIfUnset("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "1");
  setVariableIfUnset("VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "1");
}

void createInstance(Instance::Handles& handles, const InstanceOptions& options) {
  const auto available = handles.context.enumerateInstanceExtensionProperties();
  std::vector<const char*> layers;
  std::vector<const char*> extensions;
  extensions.reserve(options.extensions.size());
  for (const std::string& extension : options.extensions) extensions.push_back(extension.c_str());
  if (options.validate) {
    requestValidation(handles.context);
    layers.push_back(kValidationLayer);
  }
  handles.debugNames = options.validate || hasExtension(available, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  if (handles.debugNames) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  vk::InstanceCreateFlags flags;
  if (hasExtension(available, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
    extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    flags = vk::InstanceCreateFlagBits::eEnumeratePortabilityKHR;
  }
  const vk::ApplicationInfo application("vklife", 0, "vklife", 0, VK_API_VERSION_1_1);
  handles.instance = handles.context.createInstance({flags, &application, layers, extensions});

  if (!options.validate) return;
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      nullptr,
      0,
      VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      reportMessage,
      &handles.validationMessages};
  handles.messenger = handles.instance.createDebugUtilsMessengerEXT(messenger);
}

DeviceType typeOf(vk::PhysicalDeviceType type) {
  switch (type) {
    case vk::PhysicalDeviceType::eDiscreteGpu:
      return DeviceType::Discrete;
    case vk::PhysicalDeviceType::eIntegratedGpu:
      return DeviceType::Integrated;
    case vk::PhysicalDeviceType::eVirtualGpu:
      return DeviceType::Virtual;
    case vk::PhysicalDeviceType::eCpu:
      return DeviceType::Software;
    default:
      return DeviceType::Other;
  }
}

template <typename Properties>
Properties propertiesOf(const vk::raii::PhysicalDevice& physical) {
  return physical.getProperties2<vk::PhysicalDeviceProperties2, Properties>().template get<Properties>();
}

template <typename Features>
Features featuresOf(const vk::raii::PhysicalDevice& physical) {
  return physical.getFeatures2<vk::PhysicalDeviceFeatures2, Features>().template get<Features>();
}

void describeSubgroups(const vk::raii::PhysicalDevice& physical, bool sizeControl, DeviceInfo& info) {
  const auto subgroups = propertiesOf<vk::PhysicalDeviceSubgroupProperties>(physical);
  const auto supports = [&](vk::SubgroupFeatureFlagBits operation) {
    return (subgroups.supportedStages & vk::ShaderStageFlagBits::eCompute) &&
           (subgroups.supportedOperations & operation);
  };
  info.subgroupSize = info.narrowestSubgroup = subgroups.subgroupSize;
  info.ballots = supports(vk::SubgroupFeatureFlagBits::eBallot);
  info.reductions = supports(vk::SubgroupFeatureFlagBits::eArithmetic);
  // Without size control, a driver may run fewer lanes than it reports.
  if (!sizeControl) return;
  const auto sizes = propertiesOf<vk::PhysicalDeviceSubgroupSizeControlPropertiesEXT>(physical);
  const auto features = featuresOf<vk::PhysicalDeviceSubgroupSizeControlFeaturesEXT>(physical);
  info.maxWorkgroupSubgroups = sizes.maxComputeWorkgroupSubgroups;
  info.subgroupSizeControl = features.subgroupSizeControl != 0 &&
                             sizes.minSubgroupSize < sizes.maxSubgroupSize &&
                             (sizes.requiredSubgroupSizeStages & vk::ShaderStageFlagBits::eCompute);
  if (info.subgroupSizeControl) info.narrowestSubgroup = sizes.minSubgroupSize;
  info.shuffles = supports(vk::SubgroupFeatureFlagBits::eShuffle) &&
                  supports(vk::SubgroupFeatureFlagBits::eShuffleRelative) &&
                  features.computeFullSubgroups != 0;
}

void identifyCard(const vk::raii::PhysicalDevice& physical, bool hasPciAddress, DeviceInfo& info) {
  info.vendor = physical.getProperties().vendorID;
  if (hasPciAddress) {
    const auto pci = propertiesOf<vk::PhysicalDevicePCIBusInfoPropertiesEXT>(physical);
    info.pciAddress =
        fmt::format("{:04x}:{:02x}:{:02x}.{:x}", pci.pciDomain, pci.pciBus, pci.pciDevice, pci.pciFunction);
  }
  if (info.vendor == kNvidia) {
    const auto id = propertiesOf<vk::PhysicalDeviceIDProperties>(physical);
    const auto bytes = [&](std::size_t first, std::size_t count) {
      return fmt::format("{:02x}", fmt::join(std::span(&id.deviceUUID[first], count), ""));
    };
    info.uuid =
        fmt::format("GPU-{}-{}-{}-{}-{}", bytes(0, 4), bytes(4, 2), bytes(6, 2), bytes(8, 2), bytes(10, 6));
  } else if (info.vendor == kAmd) {
    // ROCm's UUID is not Vulkan's, but a serial number that Linux publishes.
    std::string serial;
    if (std::ifstream("/sys/bus/pci/devices/" + info.pciAddress + "/unique_id") >> serial)
      info.uuid = "GPU-" + serial;
  }
}

// Vulkan has no query for this, so each figure is the most that the vendor's compiler was seen to use without
// spilling.
std::uint32_t countLaneRegisters(std::uint32_t vendor, const DeviceInfo& info) {
  // Spilling is cheap on a CPU, which keeps most values in its cache anyway.
  if (info.software()) return 1024;
  if (vendor == kNvidia) return 256;
  // RDNA has waves of 32 lanes. On the older GCN, using 256 registers would leave room for only one wave per
  // SIMD.
  if (vendor == kAmd) return info.narrowestSubgroup == 32 ? 256 : 128;
  // Intel has 128, but keeps two copies of whatever a loop carries. That is a safe figure for others too.
  return 80;
}

std::uint32_t countComputeUnits(const vk::raii::PhysicalDevice& physical, DeviceType type) {
  const auto extensions = physical.enumerateDeviceExtensionProperties();
  if (hasExtension(extensions, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME)) {
    return propertiesOf<vk::PhysicalDeviceShaderSMBuiltinsPropertiesNV>(physical).shaderSMCount;
  }
  if (hasExtension(extensions, VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME)) {
    return propertiesOf<vk::PhysicalDeviceShaderCoreProperties2AMD>(physical).activeComputeUnitCount;
  }
  if (type == DeviceType::Software) return usableCores();
  return type == DeviceType::Discrete ? 32 : 8;
}

// The simulation and the window may each be on any family that computes or draws.
bool hasTimestamps(const vk::raii::PhysicalDevice& physical) {
  return std::ranges::all_of(
      physical.getQueueFamilyProperties(), [](const vk::QueueFamilyProperties& family) {
        return family.timestampValidBits > 0 ||
               !(family.queueFlags & (vk::QueueFlagBits::eCompute | vk::QueueFlagBits::eGraphics));
      });
}

DeviceInfo describe(const vk::raii::PhysicalDevice& physical, std::size_t index) {
  const vk::PhysicalDeviceProperties properties = physical.getProperties();
  const vk::PhysicalDeviceLimits& limits = properties.limits;
  DeviceInfo info;
  info.index = index;
  info.name = properties.deviceName.data();
  info.type = typeOf(properties.deviceType);
  info.vulkanVersion =
      fmt::format("{}.{}.{}", VK_API_VERSION_MAJOR(properties.apiVersion),
                  VK_API_VERSION_MINOR(properties.apiVersion), VK_API_VERSION_PATCH(properties.apiVersion));
  if (properties.apiVersion < VK_API_VERSION_1_1) {
    info.whyUnusable = "lacks Vulkan 1.1";
    return info;
  }
  if (physical.getFeatures().shaderStorageImageExtendedFormats == 0)
    info.whyUnusable = "lacks 8-bit storage images";
  // Vulkan guarantees only four storage buffers per stage.
  if (limits.maxPerStageDescriptorStorageBuffers < kBufferBindings)
    info.whyUnusable = fmt::format("cannot give a kernel {} buffers", kBufferBindings);

  const auto extensions = physical.enumerateDeviceExtensionProperties();
  identifyCard(physical, hasExtension(extensions, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME), info);
  bool moltenVk = false;
  info.driver = std::to_string(properties.driverVersion);
  if (hasExtension(extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
    const auto driver = propertiesOf<vk::PhysicalDeviceDriverProperties>(physical);
    info.driver = fmt::format("{} {}", driver.driverName.data(), driver.driverInfo.data());
    info.statisticsCrashOnSpills = driver.driverID == vk::DriverId::eMesaRadv;
    moltenVk = driver.driverID == vk::DriverId::eMoltenvk;
  }
  const vk::PhysicalDeviceMemoryProperties memory = physical.getMemoryProperties();
  info.memoryBytes = bytesForCells(memory, info.type, heapSizesOf(memory));
  // A software driver's memory is the process's own, so a job's limit applies to it.
  if (info.software()) info.memoryBytes = std::min(info.memoryBytes, usableMemoryBytes());
  info.maxBufferBytes = std::min<std::uint64_t>(
      limits.maxStorageBufferRange,
      propertiesOf<vk::PhysicalDeviceMaintenance3Properties>(physical).maxMemoryAllocationSize);
  info.computeUnits = std::max(countComputeUnits(physical, info.type), 1U);
  info.maxAllocations = limits.maxMemoryAllocationCount;
  info.maxImageSide = limits.maxImageDimension2D;
  info.maxWorkgroupSize = {
      std::min(limits.maxComputeWorkGroupSize[0], limits.maxComputeWorkGroupInvocations),
      std::min(limits.maxComputeWorkGroupSize[1], limits.maxComputeWorkGroupInvocations)};
  info.maxWorkgroupInvocations = limits.maxComputeWorkGroupInvocations;
  info.maxWorkgroupCount = {limits.maxComputeWorkGroupCount[0], limits.maxComputeWorkGroupCount[1]};
  info.maxSharedBytes = limits.maxComputeSharedMemorySize;
  info.timestamps = limits.timestampPeriod > 0 && hasTimestamps(physical);
  info.secondsPerTick = 1e-9 * limits.timestampPeriod;
  info.buffersByAddress =
      properties.vendorID == kNvidia &&
      hasExtension(extensions, VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME) &&
      featuresOf<vk::PhysicalDeviceBufferDeviceAddressFeatures>(physical).bufferDeviceAddress != 0;
  info.subgroupsReconverge =
      hasExtension(extensions, VK_KHR_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_EXTENSION_NAME) &&
      featuresOf<vk::PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR>(physical)
              .shaderSubgroupUniformControlFlow != 0;
  info.kernelStatistics = hasExtension(extensions, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME) &&
                          featuresOf<vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR>(physical)
                                  .pipelineExecutableInfo != 0;
  describeSubgroups(physical, hasExtension(extensions, VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME), info);
  if (!reportsTrueSubgroups(moltenVk, properties.vendorID))
    info.shuffles = info.ballots = info.reductions = false;
  info.fusesLogicGreedily = properties.vendorID == kNvidia;
  info.laneRegisters = countLaneRegisters(properties.vendorID, info);
  return info;
}

}  // namespace

Instance::Instance(const InstanceOptions& options) {
  try {
    handles_ = std::make_unique<Handles>();
    handles_->nextFault = options.nextFault;
    createInstance(*handles_, options);
    handles_->physicalDevices = handles_->instance.enumeratePhysicalDevices();
  } catch (const vk::SystemError& error) {
    throw DeviceError(fmt::format("No usable Vulkan driver ({}). {}", error.code().message(), kDriverAdvice));
  }
  for (const vk::raii::PhysicalDevice& physical : handles_->physicalDevices) {
    devices_.push_back(translateVulkanErrors([&] { return describe(physical, devices_.size()); }));
  }
  for (const auto& [vendor, variable] :
       {std::pair(kNvidia, "CUDA_VISIBLE_DEVICES"), std::pair(kAmd, "ROCR_VISIBLE_DEVICES")}) {
    if (const char* list = std::getenv(variable)) applyVisibleDevices(devices_, vendor, variable, list);
  }
}

Instance::~Instance() = default;

std::size_t Instance::validationMessages() const { return handles_->validationMessages; }

}  // namespace vklife::gpu
