#include "sim/lab/copy_speed.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace vklife {

double measureCopySpeed(gpu::Device& device) {
  // A row of workgroups in shaders/lab/copy.comp copies a mebibyte.
  constexpr std::uint32_t kGroupsPerRow = 128;
  constexpr int kRepeats = 5;
  const gpu::DeviceInfo& info = device.info();
  const std::uint64_t wanted = std::uint64_t{info.software() ? 16U : 1024U} << 20;
  const std::uint64_t bytes = std::bit_floor(std::min({wanted, info.maxBufferBytes, info.memoryBytes / 16}));
  const gpu::Buffer source(device, "copy source", bytes);
  const gpu::Buffer target(device, "copy target", bytes);
  const auto kernel = device.kernel({{"lab/copy.comp"}});
  device.run("clear", [&](gpu::Commands& commands) { commands.fill(source, 0x9e3779b9); });
  double fastest = HUGE_VAL;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    fastest = std::min(fastest, device.run("copy", [&](gpu::Commands& commands) {
      commands.dispatch(
          {*kernel, {{}, {&source, &target}}, {}, {kGroupsPerRow, static_cast<std::uint32_t>(bytes >> 20)}});
    }));
  }
  return 2 * static_cast<double>(bytes) / fastest;
}

}  // namespace vklife
