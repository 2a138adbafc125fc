#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>

#include "sim/gpu/device.hpp"
#include "sim/search/device/seeds.hpp"

namespace vklife {

// The seeds that wait for the soup kernel, and their cells. Both are in ring buffers, so that the host can
// append to them while a dispatch takes the earlier ones.
class SeedRing {
 public:
  // This replaces the contents of a batch that has been used. It leaves no seeds if there are no more.
  using NextBatch = std::function<void(SeedBatch& batch)>;

  SeedRing(gpu::Device& device, std::uint32_t capacity, std::span<const std::uint32_t> sharedCells);

  const gpu::Buffer& seeds() const { return seeds_; }
  const gpu::Buffer& cells() const { return cells_; }
  // This is the index of the seed that has waited longest.
  std::uint32_t first() const { return first_; }
  std::uint32_t size() const { return size_; }

  // Appends seeds until this many are waiting, or the ring is full, or there are no more.
  void fill(std::uint32_t wanted, const NextBatch& nextBatch, const std::stop_token& stop = {});
  void dropFirst(std::uint32_t count);

 private:
  void appendCellsOf(std::span<soup_layout::Seed>& seeds);

  bool sharesCells_;
  gpu::Buffer seeds_;
  gpu::Buffer cells_;
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
  // These count all the cells so far. They may overflow, since the ring's length is a power of two.
  std::uint32_t cellsAppended_ = 0;
  std::uint32_t cellsDropped_ = 0;
  SeedBatch batch_;
  std::size_t nextInBatch_ = 0;
};

}  // namespace vklife
