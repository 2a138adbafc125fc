#include "sim/engines/registry.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/engines/reference/cpu_engine.hpp"
#include "sim/engines/tiled/cell_engine.hpp"
#include "sim/engines/tiled/packed_engine.hpp"
#include "sim/engines/tiled/sparse_engine.hpp"
#include "sim/engines/tiled/tube_engine.hpp"

namespace vklife {
namespace {

// Keeps the offsets within a grid in 32 bits, and the number of buffers within what drivers allow.
constexpr std::int64_t kLongestPackedSide = std::int64_t{1} << 26;

bool hasPlainEdges(const Topology& topology) {
  return topology.edges == Edges::Plane || (topology.edges == Edges::Torus && topology.shift == Point{});
}

// What follows the engine's name in a refusal.
std::string limitPassed(EngineKind kind, const Topology& topology, const gpu::DeviceInfo& device) {
  if (kind == EngineKind::Sparse) return topology.unbounded() ? "" : "runs only the unbounded plane";
  if (kind == EngineKind::Cpu) {
    const bool tooLarge = topology.finite() && topology.area().area() > CpuEngine::kMostCells;
    return tooLarge ? fmt::format("takes at most {:.0f} cells", CpuEngine::kMostCells) : "";
  }
  if (topology.unbounded()) return "needs a grid with edges";
  if (kind == EngineKind::Packed && !hasPlainEdges(topology))
    return "runs only a plane or an unshifted torus";
  const std::int64_t longest = kind == EngineKind::Cell ? device.maxImageSide : kLongestPackedSide;
  if (std::max(topology.size.width, topology.size.height) <= longest) return "";
  return fmt::format("takes at most {} cells a side on {}", longest, device.name);
}

}  // namespace

const char* nameOf(EngineKind kind) {
  constexpr std::array<const char*, kEngineKinds.size()> kNames{"cell", "packed", "sparse", "cpu"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string whyUnsupported(EngineKind kind, const Topology& topology, const gpu::DeviceInfo& device) {
  const std::string limit = limitPassed(kind, topology, device);
  if (limit.empty()) return {};
  return fmt::format("the {} engine cannot run this {}: it {}", nameOf(kind), topology.description(), limit);
}

EngineKind fastestEngine(const Topology& topology) {
  if (topology.unbounded()) return EngineKind::Sparse;
  return hasPlainEdges(topology) ? EngineKind::Packed : EngineKind::Cell;
}

std::unique_ptr<Engine> createEngine(EngineKind kind, gpu::Device* device, const Rule& rule,
                                     const Topology& topology, const Tuning& tuning) {
  const std::string reason =
      whyUnsupported(kind, topology, device != nullptr ? device->info() : gpu::DeviceInfo());
  if (!reason.empty()) throw InputError(reason);
  if (kind == EngineKind::Cpu) return std::make_unique<CpuEngine>(rule, topology);
  if (device == nullptr) throw std::logic_error("only the cpu engine runs without a device");
  if (kind == EngineKind::Sparse) return std::make_unique<SparseEngine>(*device, rule);
  if (!topology.finite()) {
    const auto createLength = [kind, device](const Rule& lengthRule, const Topology& length,
                                             const Tuning& lengthTuning) {
      return createEngine(kind, device, lengthRule, length, lengthTuning);
    };
    return std::make_unique<TubeEngine>(createLength, rule, topology, tuning);
  }
  if (kind == EngineKind::Packed) return std::make_unique<PackedEngine>(*device, rule, topology, tuning);
  return std::make_unique<CellEngine>(*device, rule, topology, tuning);
}

}  // namespace vklife
