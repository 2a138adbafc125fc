#include "sim/lab/kernel_details.hpp"

#include "sim/engines/tiled/packed_engine.hpp"

namespace vklife {

KernelDetails detailsOf(const Engine& engine) {
  if (const auto* packed = dynamic_cast<const PackedEngine*>(&engine)) return {packed->shape(), {}, {}};
  const auto* cells = dynamic_cast<const CellEngine*>(&engine);
  return cells != nullptr ? KernelDetails{{}, cells->kernel().lanes(), cells->kernel().statistics()}
                          : KernelDetails{};
}

std::optional<Divergence> divergenceOf(Engine& engine, const Viewport& viewport) {
  auto* cells = dynamic_cast<CellEngine*>(&engine);
  return cells != nullptr ? cells->countDivergence(viewport) : std::nullopt;
}

}  // namespace vklife
