#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/gpu/shader_compiler.hpp"

namespace vklife::gpu {

class Device;

struct KernelSpec {
  ShaderSpec shader;
  // Specialization constants, by constant_id.
  std::vector<std::uint32_t> constants{};
  // The subgroup size to build for, where the device lets a kernel choose. 0 leaves it to the driver.
  std::uint32_t lanes = 0;
  // Every lane of every subgroup is active. This needs DeviceInfo::shuffles.
  bool fullSubgroups = false;
  // See DeviceInfo::statisticsCrashOnSpills before setting this.
  bool capturesStatistics = false;

  friend auto operator<=>(const KernelSpec&, const KernelSpec&) = default;
};

// A figure from the driver's compiler, under the driver's name for it.
struct KernelStatistic {
  std::string name;
  std::string value;
};

// A compute pipeline.
class Kernel {
 public:
  struct Handles;

  Kernel(Device& device, const KernelSpec& spec);
  ~Kernel();

  const Handles& handles() const { return *handles_; }
  // From GLSL to pipeline, with whatever caches held.
  double buildSeconds() const { return buildSeconds_; }
  // The subgroup size that the driver built it for.
  std::uint32_t lanes() const { return lanes_; }
  // Registers, code size and the like, if the spec asked for them and the driver reports them.
  const std::vector<KernelStatistic>& statistics() const { return statistics_; }

 private:
  std::unique_ptr<Handles> handles_;
  double buildSeconds_ = 0;
  std::uint32_t lanes_;
  std::vector<KernelStatistic> statistics_;
};

}  // namespace vklife::gpu
