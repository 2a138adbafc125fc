#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vklife::gpu {

// The types are listed best first.
enum class DeviceType : std::uint8_t { Discrete, Integrated, Virtual, Other, Software };

std::string_view nameOf(DeviceType type);

// A device's properties and limits. Tests lower them before opening the device, to reach rare code paths on
// small grids.
struct DeviceInfo {
  std::size_t index = 0;
  std::string name;
  std::string driver;
  std::string vulkanVersion;
  DeviceType type = DeviceType::Other;
  // Why vklife cannot run on the device, such as "lacks Vulkan 1.1". It is empty for a usable device.
  std::string whyUnusable;

  // These identify the GPU. The PCI address, such as "0000:3b:00.0", is empty if the driver does not report
  // it. The UUID is formatted as in the vendor's tools.
  std::uint32_t vendor = 0;
  std::string pciAddress;
  std::string uuid;
  // applyVisibleDevices() sets one of these: the GPU's position in the list, or the name of the variable that
  // excludes it.
  std::size_t positionInList = 0;
  std::string hiddenBy;

  std::uint64_t memoryBytes = 0;
  std::uint64_t maxBufferBytes = 0;
  std::uint32_t maxAllocations = 0;
  std::uint32_t maxImageSide = 0;
  std::array<std::uint32_t, 2> maxWorkgroupSize{};
  std::uint32_t maxWorkgroupInvocations = 0;
  std::array<std::uint32_t, 2> maxWorkgroupCount{};
  std::uint32_t maxSharedBytes = 0;

  // The number of multiprocessors. It is a guess if the driver does not report it.
  std::uint32_t computeUnits = 1;
  // The subgroup size that the driver reports. A kernel may be compiled with fewer lanes: see
  // Kernel::lanes().
  std::uint32_t subgroupSize = 1;
  // The smallest subgroup size that a kernel can request, which gives each lane the most registers.
  std::uint32_t narrowestSubgroup = 1;
  // If this is set, a kernel can request its subgroup size.
  bool subgroupSizeControl = false;
  std::uint32_t maxWorkgroupSubgroups = 0;
  // The number of 32-bit registers that each lane of the narrowest subgroup can use without spilling.
  std::uint32_t laneRegisters = 0;
  // If this is set, a kernel can count on full subgroups, and shuffle within them.
  bool shuffles = false;
  bool ballots = false;
  bool reductions = false;
  // If this is set, a kernel can require a subgroup's lanes to reconverge after a branch. Core Vulkan
  // guarantees that only where the whole workgroup took the branch together.
  bool subgroupsReconverge = false;
  // If this is set, the driver's compiler fuses logic into 3-input instructions in source order, as NVIDIA's
  // does.
  bool fusesLogicGreedily = false;
  // If this is set, a kernel should reach its busiest buffers by their addresses, since the driver checks the
  // bounds of every access to a bound one.
  bool buffersByAddress = false;
  bool timestamps = false;
  double secondsPerTick = 0;
  bool kernelStatistics = false;
  // RADV 25.0 corrupts its heap while it gathers the statistics of a kernel that spills.
  bool statisticsCrashOnSpills = false;

  bool software() const { return type == DeviceType::Software; }
};

constexpr std::uint32_t kNvidia = 0x10de;
constexpr std::uint32_t kAmd = 0x1002;
constexpr std::uint32_t kIntel = 0x8086;

// Schedulers such as Slurm give a job its cards in CUDA_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES, which Vulkan
// does not read. This marks the vendor's cards by such a list. Each item is an index in the order of PCI
// addresses, or the start of a UUID. As in CUDA, the list ends at the first item that names no card.
void applyVisibleDevices(std::span<DeviceInfo> devices, std::uint32_t vendor, std::string_view variable,
                         std::string_view list);

// Returns the usable device of the best type, and a hidden one only if there is no other. Throws DeviceError
// if there is none.
const DeviceInfo& bestDevice(std::span<const DeviceInfo> devices);
// Chooses the device when the user has not named one. Unlike bestDevice(), it throws rather than return a
// hidden one.
const DeviceInfo& defaultDevice(std::span<const DeviceInfo> devices);

// Matches an index, or else a part of the name in any letter case.
std::optional<DeviceInfo> findDevice(std::span<const DeviceInfo> devices, std::string_view indexOrName);

// MoltenVK reports subgroups of 32 lanes, but Metal runs as few as 8 on the GPUs of Intel Macs.
constexpr bool reportsTrueSubgroups(bool moltenVk, std::uint32_t vendor) {
  constexpr std::uint32_t kApple = 0x106b;
  return !moltenVk || vendor == kApple;
}

}  // namespace vklife::gpu
