#pragma once

#include <vector>

#include "sim/engines/engine.hpp"

namespace vklife {

// A pattern's rough shape, apart from its place. Only moves that the edges cannot tell from staying put
// count: along an endless side, or around a torus. Any other edge would change the ship that reached it.
struct ShapeKey {
  // On a torus, a pattern of up to this many cells is read, and so recognised even across the edges.
  static constexpr std::uint64_t kMostCellsRead = 10'000;

  // Equal for a pattern and its moved copies, and sometimes for other patterns.
  std::uint64_t key = 0;
  // Moves with the pattern.
  Point anchor;
  // Along each axis, the distance at which the silhouette recurs; 0 if it never does.
  Point recurrence;
};

// `summary` is that of the whole universe.
ShapeKey shapeKeyOf(Engine& engine, const Summary& summary);

// The moves that take a silhouette anchored at `from` to `to`, shortest first, apart from staying put. There
// are several if the silhouette recurs around a torus; of very many, only the shortest are given.
std::vector<Point> movesBetween(const Topology& topology, Point from, const ShapeKey& to);

}  // namespace vklife
