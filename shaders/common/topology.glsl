// How a grid's edges join: the twin of Topology::resolve in sim/space/topology.cpp.
// Cells are counted from the grid's top left. Picture the plane tiled with copies of the grid.

const uint kPlane = 0, kTorus = 1, kKleinTopTwist = 2, kKleinSideTwist = 3, kCrossSurface = 4, kSphere = 5;

struct Grid {
  uint edges;
  ivec2 size, shift;
};

// Returns the cell that `at` in a copy stands for. A shift may take it off the grid again.
ivec2 fromCopy(Grid grid, ivec2 copy, ivec2 at) {
  if (grid.edges == kTorus) return at + grid.shift * copy.yx;
  bvec2 odd = notEqual(copy & 1, ivec2(0));
  ivec2 mirrored = grid.size - 1 - grid.shift - at;
  if (grid.edges == kSphere) return odd.x == odd.y ? mix(at, mirrored, odd) : mix(at, mirrored, odd).yx;
  return mix(at, mirrored, bvec2(odd.y && grid.edges != kKleinSideTwist, odd.x && grid.edges != kKleinTopTwist));
}

ivec2 nearCopy(Grid grid, ivec2 at) { return ivec2(greaterThanEqual(at, grid.size)) - ivec2(lessThan(at, ivec2(0))); }

// Moves a cell that is at most one step outside onto the grid. Returns false beyond a plane's edge.
bool crossEdge(Grid grid, inout ivec2 at) {
  ivec2 copy = nearCopy(grid, at);
  if (grid.edges == kPlane) return copy == ivec2(0);
  at = fromCopy(grid, copy, at - copy * grid.size);
  at -= nearCopy(grid, at) * grid.size;
  return true;
}

ivec2 anyCopy(Grid grid, ivec2 at) {
  ivec2 negative = at >> 31;
  return ((at ^ negative) / grid.size) ^ negative;
}

// Works like crossEdge from any distance, at the price of dividing.
bool resolve(Grid grid, inout ivec2 at) {
  ivec2 copy = anyCopy(grid, at);
  if (grid.edges == kPlane) return copy == ivec2(0);
  at = fromCopy(grid, copy, at - copy * grid.size);
  at -= anyCopy(grid, at) * grid.size;
  return true;
}
