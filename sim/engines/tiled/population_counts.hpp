#pragma once

#include <cstdint>
#include <span>

#include "sim/gpu/device.hpp"

namespace vklife {

// The sums to which step kernels add each generation's cells: see shaders/common/populations.glsl.
class PopulationCounts {
 public:
  // There is a sum for this many generations.
  static constexpr std::uint32_t kGenerations = 8192;

  explicit PopulationCounts(gpu::Device& device);

  gpu::Bindings boundWith(const gpu::Bindings& others) const;
  // Returns the first sums, which are valid until the next call, and starts them anew from 0.
  std::span<const std::int64_t> take(std::uint64_t generations);

 private:
  gpu::Device& device_;
  gpu::Buffer sums_;
  gpu::Buffer copy_;
};

}  // namespace vklife
