#pragma once

#include "sim/engines/engine.hpp"

namespace vklife {

// What leaves one edge of a torus comes back at the other.
Pattern shiftedOn(const Topology& topology, const Pattern& cells, Point shift);

// Whether the universe is `cells`, moved by `shift`, and nothing else. It compares the cells, not a hash.
bool holdsExactly(Engine& engine, const Pattern& cells, Point shift);

}  // namespace vklife
