#version 450
// Copies out the region's tiles that are not empty.

#include "storage/storage.glsl"
#include "tiles/tile_batch.glsl"

layout(local_size_x = kTileSize) in;
layout(push_constant) uniform Constants { Region region; };

shared uint anyCell, index;

void main() {
  Tile tile;
  int y = int(gl_LocalInvocationID.x);
  Row row = twoStateRow(uvec2(0));
  if (tileByIndex(region, region.firstTile + gl_WorkGroupID.x, tile)) row = loadWithin(region, tile, y);

  if (y == 0) anyCell = 0;
  barrier();
  if (occupied(row) != uvec2(0)) atomicOr(anyCell, 1);
  barrier();
  if (y == 0 && anyCell != 0) {
    index = atomicAdd(batchCount, 1);
    batchCorners[index] = tile.corner;
  }
  barrier();
  if (anyCell == 0) return;
  for (int p = 0; p < PLANES; ++p) batchRows[batchRow(index, p, y)] = row.planes[p];
}
