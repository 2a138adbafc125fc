#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "sim/gpu/device_info.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/gpu/loader.hpp"

namespace vklife::gpu {
namespace {

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return !std::ranges::search(text, part, same).empty();
}

}  // namespace

std::string_view nameOf(DeviceType type) {
  constexpr std::array<std::string_view, 5> kNames{"discrete", "integrated", "virtual", "other", "software"};
  return kNames.at(static_cast<std::size_t>(type));
}

const DeviceInfo& bestDevice(std::span<const DeviceInfo> devices) {
  const DeviceInfo* best = nullptr;
  std::string reasons;
  for (const DeviceInfo& device : devices) {
    if (!device.whyUnusable.empty()) {
      reasons += fmt::format(" {} {}.", device.name, device.whyUnusable);
    } else if (best == nullptr || device.type < best->type) {
      best = &device;
    }
  }
  if (best == nullptr)
    throw DeviceError(fmt::format("No usable Vulkan device.{} {}", reasons, kDriverAdvice));
  return *best;
}

std::optional<DeviceInfo> findDevice(std::span<const DeviceInfo> devices, std::string_view indexOrName) {
  // One digit is always an index, since nearly every name holds some digit.
  const bool isIndex =
      indexOrName.size() == 1 && std::isdigit(static_cast<unsigned char>(indexOrName[0])) != 0;
  for (const DeviceInfo& device : devices) {
    if (std::to_string(device.index) == indexOrName) return device;
  }
  for (const DeviceInfo& device : devices) {
    const bool named = containsIgnoringCase(device.name, indexOrName) ||
                       // lavapipe calls itself llvmpipe.
                       (containsIgnoringCase("lavapipe", indexOrName) && device.name.starts_with("llvmpipe"));
    if (named && !isIndex) return device;
  }
  return std::nullopt;
}

}  // namespace vklife::gpu
