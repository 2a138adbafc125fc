#pragma once

#include <array>
#include <memory>
#include <string>

#include "sim/engines/engine.hpp"
#include "sim/gpu/device.hpp"

namespace vklife {

enum class EngineKind : std::uint8_t { Cell, Packed, Sparse, Cpu };
inline constexpr std::array kEngineKinds{EngineKind::Cell, EngineKind::Packed, EngineKind::Sparse,
                                         EngineKind::Cpu};

const char* nameOf(EngineKind kind);

inline bool needsEdges(EngineKind kind) { return kind == EngineKind::Cell || kind == EngineKind::Packed; }

// Why the engine cannot run this grid; empty if it can.
std::string whyUnsupported(EngineKind kind, const Topology& topology, const gpu::DeviceInfo& device);

// The fastest engine that can run the grid, or the one that comes nearest.
EngineKind fastestEngine(const Topology& topology);

// An empty universe. The cpu engine needs no device. Throws InputError if the engine cannot run it.
std::unique_ptr<Engine> createEngine(EngineKind kind, gpu::Device* device, const Rule& rule,
                                     const Topology& topology, const Tuning& tuning = {});

}  // namespace vklife
