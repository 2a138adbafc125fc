#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "sim/gpu/device.hpp"
#include "sim/rules/rule.hpp"
#include "sim/search/device/kernel_layout.hpp"
#include "sim/search/device/seed_ring.hpp"

namespace vklife {

// Settles soups on a device with shaders/soups/settle.comp. Each team of 32 lanes has a slot with one soup in
// it, and takes the next when that is done. A dispatch is short, and the slots keep their soups for the next.
class SoupKernel {
 public:
  // The reports are valid only during the call.
  using OnReports = std::function<void(soup_layout::Reports reports)>;

  // How a team's lanes exchange values. Every device can use shared memory, which is slower.
  enum class Variant : std::uint8_t { Subgroups, SharedMemory };

  static Variant fastestVariant(const gpu::DeviceInfo& info);
  static gpu::KernelSpec specOf(const Rule& rule, const gpu::DeviceInfo& info, Variant variant);

  // `soups` limits the number of slots, so a small search needs little memory.
  SoupKernel(gpu::Device& device, Variant variant, const Rule& rule, const SoupSource& source,
             std::uint64_t soups);

  // Runs one dispatch that takes about `dispatchSeconds`. Meanwhile it hands over the reports of the one
  // before, and takes more seeds. Returns false once every soup has been reported.
  bool run(double dispatchSeconds, const SeedRing::NextBatch& nextBatch, const OnReports& onReports);

 private:
  static constexpr std::uint32_t kFewestSteps = 32;

  void handOver(const OnReports& onReports);

  gpu::Device& device_;
  std::shared_ptr<const gpu::Kernel> kernel_;
  std::uint32_t teamsPerGroup_;
  std::uint32_t slotCount_;
  gpu::Buffer arenas_;
  gpu::Buffer slots_;
  gpu::Buffer counters_;
  gpu::Buffer countersOnHost_;
  SeedRing ring_;
  // The device writes the first while the host reads the second.
  std::array<gpu::Buffer, 2> reports_;
  std::uint32_t steps_ = kFewestSteps;
  std::uint32_t lastTaken_ = 0;
  std::uint32_t mostWaiting_ = 0;
  std::uint32_t wordsToHandOver_ = 0;
};

}  // namespace vklife
