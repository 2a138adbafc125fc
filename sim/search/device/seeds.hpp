#pragma once

#include <cstdint>
#include <vector>

#include "sim/search/device/kernel_layout.hpp"
#include "sim/search/soup_ranges.hpp"
#include "sim/search/soup_source.hpp"

// Puts soups in the form that the kernel takes. Random soups share one list of cells, and their seeds have
// the bits that say which of those live. Every other seed has a list of its own, and all its bits set.
namespace vklife {

struct SeedBatch {
  // Their `firstCell` counts from the start of this batch's cells.
  std::vector<soup_layout::Seed> seeds;
  std::vector<std::uint32_t> cells;
};

// Returns false if every soup of the source is too wide for the kernel.
bool kernelCanRun(const SoupSource& source);
// Returns the cells that all the source's seeds share, if they do.
std::vector<std::uint32_t> sharedCellsOf(const SoupSource& source);
// A batch of this many soups takes little memory.
std::uint64_t largestBatchOf(const SoupSource& source);
// Replaces the batch's contents. Throws InputError as startOf() does.
void makeSeeds(const SoupSource& source, SoupRange soups, SeedBatch& batch);

}  // namespace vklife
