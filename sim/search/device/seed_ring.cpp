#include "sim/search/device/seed_ring.hpp"

#include <algorithm>
#include <bit>

namespace vklife {
namespace {

gpu::Buffer cellBuffer(gpu::Device& device, std::uint32_t seeds, std::span<const std::uint32_t> sharedCells) {
  if (!sharedCells.empty())
    return gpu::createBufferWithData(device, "soup cells", std::as_bytes(sharedCells));
  constexpr std::uint32_t kCellsPerSeed = 16;
  const std::uint32_t cells = std::bit_ceil(std::max(seeds * kCellsPerSeed, soup_layout::kMostCells));
  return {device, "soup cells", cells * sizeof(std::uint32_t), gpu::Memory::Host};
}

template <typename Element>
void copyToRing(std::span<Element> elements, std::span<Element> ring, std::size_t position) {
  const std::span toEnd = ring.subspan(position % ring.size());
  const std::size_t beforeEnd = std::min(elements.size(), toEnd.size());
  std::ranges::copy(elements.first(beforeEnd), toEnd.begin());
  std::ranges::copy(elements.subspan(beforeEnd), ring.begin());
}

}  // namespace

SeedRing::SeedRing(gpu::Device& device, std::uint32_t capacity, std::span<const std::uint32_t> sharedCells)
    : sharesCells_(!sharedCells.empty()),
      seeds_(device, "soup seeds", capacity * sizeof(soup_layout::Seed), gpu::Memory::Host),
      cells_(cellBuffer(device, capacity, sharedCells)) {}

// Shortens the list to the seeds whose cells fit, and makes those refer to the ring.
void SeedRing::appendCellsOf(std::span<soup_layout::Seed>& seeds) {
  const std::span<std::uint32_t> ring = cells_.mapped<std::uint32_t>();
  const std::uint32_t start = seeds.front().firstCell;
  const auto cellsUpToEndOf = [start](const soup_layout::Seed& seed) {
    return seed.firstCell - start + (seed.cellCount == soup_layout::kGaveUp ? 0 : seed.cellCount);
  };
  const std::size_t room = ring.size() - (cellsAppended_ - cellsDropped_);
  seeds = {seeds.begin(), std::ranges::upper_bound(seeds, room, {}, cellsUpToEndOf)};
  if (seeds.empty()) return;
  const std::uint32_t count = cellsUpToEndOf(seeds.back());
  copyToRing(std::span(batch_.cells).subspan(start, count), ring, cellsAppended_);
  for (soup_layout::Seed& seed : seeds) seed.firstCell += cellsAppended_ - start;
  cellsAppended_ += count;
}

void SeedRing::fill(std::uint32_t wanted, const NextBatch& nextBatch, const std::stop_token& stop) {
  const std::span<soup_layout::Seed> ring = seeds_.mapped<soup_layout::Seed>();
  for (const std::size_t full = std::min<std::size_t>(wanted, ring.size());
       size_ < full && !stop.stop_requested();) {
    if (nextInBatch_ == batch_.seeds.size()) {
      nextBatch(batch_);
      nextInBatch_ = 0;
    }
    std::span seeds = std::span(batch_.seeds).subspan(nextInBatch_);
    seeds = seeds.first(std::min(seeds.size(), full - size_));
    if (!seeds.empty() && !sharesCells_) appendCellsOf(seeds);
    if (seeds.empty()) return;
    copyToRing(seeds, ring, first_ + size_);
    nextInBatch_ += seeds.size();
    size_ += static_cast<std::uint32_t>(seeds.size());
  }
}

void SeedRing::dropFirst(std::uint32_t count) {
  const std::span<soup_layout::Seed> ring = seeds_.mapped<soup_layout::Seed>();
  first_ = static_cast<std::uint32_t>((first_ + count) % ring.size());
  size_ -= count;
  cellsDropped_ = size_ > 0 ? ring[first_].firstCell : cellsAppended_;
}

}  // namespace vklife
