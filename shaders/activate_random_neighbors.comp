#version 450
// Brings each neighbour of a clicked cell to life by chance, and leaves all else alone.
// A row of workgroups takes a click, and an invocation one cell of the square around it.

#include "common/chance.glsl"
#include "common/topology.glsl"
#include "storage/storage.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Constants {
  Region region;
  uvec4 gridCorner;
  ivec2 gridSize, gridShift;  // The size is 0 on the unbounded plane.
  uint edges;
  int radius;
  uint threshold;  // This is the probability times 2^31.
};

struct Click {
  uvec4 cell;
  uvec2 key;  // This is a hash of the seed and the click's number.
};
layout(binding = 2) restrict readonly buffer Clicks { Click clicks[]; };

void main() {
  Click click = clicks[gl_WorkGroupID.y];
  int side = 2 * radius + 1, index = int(gl_GlobalInvocationID.x);
  ivec2 offset = ivec2(index % side, index / side) - radius;
  if (offset == ivec2(0) || offset.y > radius) return;

  uvec4 cell = moved(click.cell, offset);
  if (!lucky(rowKey(click.key, cell), cell.x, threshold)) return;

  if (gridSize.x > 0) {
    ivec2 at = offsetBetween(gridCorner, cell);
    if (!resolve(Grid(edges, gridSize, gridShift), at)) return;
    cell = moved(gridCorner, at);
  }
  Tile tile;
  if (tileAt(region, tileCorner(cell), tile)) bringToLife(tile, ivec2(cell.xz % kTileSize));
}
