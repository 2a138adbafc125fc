#pragma once

#include <optional>
#include <vector>

#include "sim/engines/tiled/cell_engine.hpp"

namespace vklife {

// What the lab shows of the kernel that an engine runs. Each part is empty for the engines that lack it.
struct KernelDetails {
  std::optional<PackedShape> shape;
  // The driver built the cell engine's kernel with subgroups of this width.
  std::optional<std::uint32_t> lanes;
  std::vector<gpu::KernelStatistic> statistics;
};

KernelDetails detailsOf(const Engine& engine);

// Returns the bytes that the engine must read and write for each cell and generation, with two states.
double leastBytesPerUpdate(const Engine& engine);

// Only the cell engine can count its divergence.
std::optional<Divergence> divergenceOf(Engine& engine, const Viewport& viewport = {});

}  // namespace vklife
