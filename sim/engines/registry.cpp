#include "sim/engines/registry.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/engines/reference/cpu_engine.hpp"
#include "sim/engines/tiled/engine_infos.hpp"

namespace vklife {

std::span<const EngineInfo> engines() {
  static const std::array rows{
      cellEngineInfo(),
      packedEngineInfo(),
      sparseEngineInfo(),
      cpuEngineInfo(),
  };
  return rows;
}

const EngineInfo& infoOf(EngineKind kind) { return *std::ranges::find(engines(), kind, &EngineInfo::kind); }

std::string whyUnsupported(EngineKind kind, const Rule& rule, const Topology& topology,
                           const gpu::DeviceInfo& device) {
  const std::string limit = infoOf(kind).whyUnsupported(rule, topology, &device);
  if (limit.empty()) return {};
  return fmt::format("the {} engine cannot run this {}: it {}", kind.name, topology.description(), limit);
}

EngineKind fastestEngine(const Rule& rule, const Topology& topology) {
  return std::ranges::min(engines(), {},
                          [&](const EngineInfo& info) {
                            return std::pair(!info.whyUnsupported(rule, topology, nullptr).empty(),
                                             info.rank);
                          })
      .kind;
}

std::unique_ptr<Engine> createEngine(EngineKind kind, gpu::Device* device, const Rule& rule,
                                     const Topology& topology, const Tuning& tuning) {
  const std::string reason =
      whyUnsupported(kind, rule, topology, device != nullptr ? device->info() : gpu::DeviceInfo());
  if (!reason.empty()) throw InputError(reason);
  if (infoOf(kind).needsDevice && device == nullptr) throw std::logic_error("this engine needs a device");
  return infoOf(kind).create(device, rule, topology, tuning);
}

}  // namespace vklife
