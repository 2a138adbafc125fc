// A Vulkan layer for drivers that compile kernels but run nothing. It prints each compute pipeline's build
// time and, if KERNEL_STATISTICS is set, the driver's statistics. It also answers timestamp queries, which
// would never finish.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/layer.hpp"

namespace {

using vklife::tests::erased;
using vklife::tests::takeLink;

// The layers below. Vulkan gives a layer's functions nowhere else to keep them.
struct Layer {
  VkInstance instance = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr instanceFunction = nullptr;
  PFN_vkGetDeviceProcAddr deviceFunction = nullptr;
  // vklife names a shader module just before it builds the pipeline.
  std::string lastName;
};

Layer& layer() {
  static Layer only;
  return only;
}

template <typename Function>
Function below(const char* name) {
  return reinterpret_cast<Function>(layer().instanceFunction(layer().instance, name));
}

template <typename Function>
Function below(VkDevice device, const char* name) {
  return reinterpret_cast<Function>(layer().deviceFunction(device, name));
}

VkResult createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                        VkInstance* instance) {
  layer().instanceFunction =
      takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          .pfnNextGetInstanceProcAddr;
  const VkResult result = below<PFN_vkCreateInstance>("vkCreateInstance")(info, allocator, instance);
  layer().instance = *instance;
  return result;
}

VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                      const VkAllocationCallbacks* allocator, VkDevice* device) {
  layer().deviceFunction =
      takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
          .pfnNextGetDeviceProcAddr;
  return below<PFN_vkCreateDevice>("vkCreateDevice")(physical, info, allocator, device);
}

VkResult setName(VkDevice /*device*/, const VkDebugUtilsObjectNameInfoEXT* info) {
  layer().lastName = info->pObjectName;
  return VK_SUCCESS;
}

template <typename Structure>
Structure blank(VkStructureType type) {
  Structure structure{};
  structure.sType = type;
  return structure;
}

std::string statisticsOf(VkDevice device, VkPipeline pipeline) {
  const VkPipelineInfoKHR whole{VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, nullptr, pipeline};
  auto properties =
      blank<VkPipelineExecutablePropertiesKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR);
  std::uint32_t count = 1;
  below<PFN_vkGetPipelineExecutablePropertiesKHR>(device, "vkGetPipelineExecutablePropertiesKHR")(
      device, &whole, &count, &properties);

  const VkPipelineExecutableInfoKHR first{VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, nullptr, pipeline,
                                          0};
  count = 64;
  std::vector all(
      count, blank<VkPipelineExecutableStatisticKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR));
  below<PFN_vkGetPipelineExecutableStatisticsKHR>(device, "vkGetPipelineExecutableStatisticsKHR")(
      device, &first, &count, all.data());
  all.resize(count);
  std::string text = "; lanes=" + std::to_string(properties.subgroupSize);
  for (const auto& each : all) text += "; " + std::string(each.name) + "=" + std::to_string(each.value.u64);
  return text;
}

VkResult createPipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                         const VkComputePipelineCreateInfo* infos, const VkAllocationCallbacks* allocator,
                         VkPipeline* pipelines) {
  const bool statistics = std::getenv("KERNEL_STATISTICS") != nullptr;
  for (std::uint32_t index = 0; index < count; ++index) {
    VkComputePipelineCreateInfo info = infos[index];
    if (statistics) info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    const std::clock_t start = std::clock();
    const VkResult result = below<PFN_vkCreateComputePipelines>(device, "vkCreateComputePipelines")(
        device, cache, 1, &info, allocator, &pipelines[index]);
    if (result != VK_SUCCESS) return result;
    const std::clock_t milliseconds = (std::clock() - start) * 1000 / CLOCKS_PER_SEC;
    std::fprintf(stderr, "KERNEL %s; cpu_ms=%ld%s\n", layer().lastName.c_str(), milliseconds,
                 statistics ? statisticsOf(device, pipelines[index]).c_str() : "");
  }
  return VK_SUCCESS;
}

VkResult queryResults(VkDevice /*device*/, VkQueryPool /*pool*/, std::uint32_t /*first*/,
                      std::uint32_t /*count*/, std::size_t bytes, void* results, VkDeviceSize /*stride*/,
                      VkQueryResultFlags /*flags*/) {
  std::memset(results, 0, bytes);
  return VK_SUCCESS;
}

}  // namespace

extern "C" PFN_vkVoidFunction kernelDeviceFunction(VkDevice device, const char* name) {
  const std::map<std::string_view, PFN_vkVoidFunction> ours{
      {"vkGetDeviceProcAddr", erased(kernelDeviceFunction)},
      {"vkCreateComputePipelines", erased(createPipelines)},
      {"vkGetQueryPoolResults", erased(queryResults)},
      {"vkSetDebugUtilsObjectNameEXT", erased(setName)}};
  return ours.contains(name) ? ours.at(name) : layer().deviceFunction(device, name);
}

extern "C" PFN_vkVoidFunction kernelInstanceFunction(VkInstance instance, const char* name) {
  const std::map<std::string_view, PFN_vkVoidFunction> ours{
      {"vkGetInstanceProcAddr", erased(kernelInstanceFunction)},
      {"vkCreateInstance", erased(createInstance)},
      {"vkCreateDevice", erased(createDevice)},
      {"vkSetDebugUtilsObjectNameEXT", erased(setName)}};
  if (ours.contains(name)) return ours.at(name);
  return layer().instanceFunction == nullptr ? nullptr : layer().instanceFunction(instance, name);
}
