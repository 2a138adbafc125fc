#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "sim/gpu/device.hpp"
#include "sim/gpu/slicer.hpp"
#include "sim/space/geometry.hpp"

namespace vklife {

// This mirrors the head of Control in shaders/sparse/control.glsl.
struct alignas(16) SparseControl {
  std::uint32_t slotsInUse = 0;
  std::uint32_t requestCount = 0;
  std::uint32_t rounds = 0;
  std::uint32_t full = 0;
  std::uint64_t tileGenerations = 0;
};

// The sparse engine's tiles on the device, and the room for more. See shaders/sparse/pool.glsl.
class TilePool {
 public:
  // A tile takes about `relativeCost` times as long as one of Life.
  TilePool(gpu::Device& device, int planes, double relativeCost);

  std::uint32_t tiles() const { return tiles_; }
  // Binds the present cells at 4, and the rest as pool.glsl and control.glsl declare.
  gpu::Bindings bindings() const;

  // Adds the tiles that are missing. If it throws OutOfMemory, nothing is lost.
  void add(std::span<const Point> corners);
  // Throws OutOfMemory if this many tiles could never fit.
  void requireRoomFor(double tiles) const;
  // Frees the empty tiles, and resizes the pool for the rest plus `more`. OutOfMemory loses nothing.
  void repack(std::uint32_t more);

  // One step of sparse/step.comp, and the growth that follows it.
  struct Round {
    std::uint32_t generations = 0;
    std::uint32_t startsOdd = 0;
  };
  struct Outcome {
    // Only completed rounds count.
    std::size_t rounds = 0;
    std::uint64_t tileGenerations = 0;
    double seconds = 0;
    // The last round requested this many tiles in vain. If there are any, the rounds stopped there.
    std::uint32_t unmetRequests = 0;
  };
  // The step kernel also gets what `ofRule` binds.
  Outcome run(const gpu::Kernel& step, const gpu::Bindings& ofRule, std::span<const Round> rounds);

 private:
  struct Buffers {
    Buffers(gpu::Device& device, std::uint32_t slotCount, std::uint64_t tileBytes);

    std::uint32_t slots;
    std::array<gpu::Buffer, 2> rows;
    std::array<gpu::Buffer, 2> corners;
    gpu::Buffer table;
    gpu::Buffer control;
  };

  gpu::Bindings bindingsOf(const Buffers& buffers, std::size_t rows, std::size_t corners,
                           const gpu::Bindings& others = {}) const;
  // Runs `record` with the device's control block set to `control`, and reads it back.
  double exchange(const char* pass, const Buffers& buffers, SparseControl& control,
                  const std::function<void(gpu::Commands&)>& record);
  void moveInto(const Buffers& target);
  std::uint32_t mostSlots() const;

  gpu::Device& device_;
  std::uint64_t tileBytes_;
  std::shared_ptr<const gpu::Kernel> grow_;
  std::shared_ptr<const gpu::Kernel> repack_;
  gpu::Buffer hostControl_;
  std::unique_ptr<Buffers> buffers_;
  // The slicer's unit of work is one generation of one tile.
  gpu::Slicer slicer_;
  std::size_t currentRows_ = 0;
  std::size_t currentCorners_ = 0;
  std::uint32_t tiles_ = 0;
};

}  // namespace vklife
