#pragma once

#include <cstdint>
#include <optional>

#include "sim/engines/registry.hpp"

namespace vklife {

// The cells that an edited kernel would get wrong first, if it ran on from the present ones.
struct WrongCells {
  // Larger grids would slow the window too much.
  static constexpr double kMostCells = 4096.0 * 4096;

  std::uint64_t generationsAhead = 0;
  std::uint64_t count = 0;
  // The wrong cells show as live ones.
  View marks;
};

// Tries a few generations on copies of the engine, with and without the tuning's edits. Returns nothing if
// they agree, the engine runs no edited kernel, or its grid is too large.
std::optional<WrongCells> findWrongCells(Engine& engine, EngineKind kind, gpu::Device& device,
                                         const Tuning& tuning, const Viewport& viewport);

}  // namespace vklife
