#pragma once

#include "sim/engines/engine.hpp"

namespace vklife {

// A fill reaches this many cells from where it starts.
constexpr std::int64_t kLongestFlood = 2048;

// Returns, in state 1, the cells within `walls` that are joined to `start` by the sides of cells in its
// state. Throws InputError if they go on beyond kLongestFlood.
Pattern floodedArea(Engine& engine, Point start, const Rect& walls);

}  // namespace vklife
