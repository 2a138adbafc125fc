#include "sim/lab/kernel_details.hpp"

#include "sim/engines/tiled/ladder_engine.hpp"
#include "sim/engines/tiled/packed_engine.hpp"

namespace vklife {

KernelDetails detailsOf(const Engine& engine) {
  if (const auto* packed = dynamic_cast<const PackedEngine*>(&engine)) return {packed->shape(), {}, {}};
  const auto* cells = dynamic_cast<const CellEngine*>(&engine);
  return cells != nullptr ? KernelDetails{{}, cells->kernel().lanes(), cells->kernel().statistics()}
                          : KernelDetails{};
}

double leastBytesPerUpdate(const Engine& engine) {
  constexpr double kBit = 1.0 / 8;
  if (const auto* ladder = dynamic_cast<const LadderEngine*>(&engine))
    return 2 * (ladder->rung().takesBits ? kBit : 1) / ladder->rung().generations;
  const std::optional<PackedShape> shape = detailsOf(engine).shape;
  return shape ? 2 * kBit / shape->generations : 2;
}

std::optional<Divergence> divergenceOf(Engine& engine, const Viewport& viewport) {
  auto* cells = dynamic_cast<CellEngine*>(&engine);
  return cells != nullptr ? cells->countDivergence(viewport) : std::nullopt;
}

}  // namespace vklife
