#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sim/engines/engine.hpp"
#include "sim/gpu/device.hpp"

namespace vklife {

// An engine, by the name that --engine takes.
struct EngineKind {
  const char* name;

  friend bool operator==(EngineKind a, EngineKind b) { return std::string_view(a.name) == b.name; }
};

// The lab and the command line treat these engines specially. Another engine needs no such constant.
inline constexpr EngineKind kCellEngine{"cell"};
inline constexpr EngineKind kPackedEngine{"packed"};
inline constexpr EngineKind kSparseEngine{"sparse"};
inline constexpr EngineKind kCpuEngine{"cpu"};

// What the rest of the program knows of an engine: one row of the registry.
struct EngineInfo {
  EngineKind kind;
  const char* help;
  // Of the engines that can run a universe, the one with the lowest rank is the default.
  int rank;
  bool needsDevice;
  // An engine that needs edges puts a pattern from the unbounded plane on a torus.
  bool needsEdges;
  // Returns the words that follow "it" in a refusal, or nothing. With no device, no device's limit applies.
  std::string (*whyUnsupported)(const Rule&, const Topology&, const gpu::DeviceInfo*);
  std::unique_ptr<Engine> (*create)(gpu::Device*, const Rule&, const Topology&, const Tuning&);
};

}  // namespace vklife
