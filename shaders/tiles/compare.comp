#version 450
// Notes whether any tile of a batch differs from the region's tile in that place.

#include "storage/storage.glsl"
#include "tiles/tile_batch.glsl"

layout(local_size_x = kTileSize) in;
layout(push_constant) uniform Constants { Region region; };
layout(binding = 9) restrict writeonly buffer Verdict { uint differs; };

void main() {
  Tile tile;
  if (!tileAt(region, batchCorners[gl_WorkGroupID.x], tile)) {
    // A batch has no empty tiles, so a missing one differs. In any other storage, it lies in another band.
    if (STORAGE == SPARSE_STORAGE) differs = 1;
    return;
  }
  int y = int(gl_LocalInvocationID.x);
  Row row = loadWithin(region, tile, y);
  for (int p = 0; p < PLANES; ++p) {
    if (row.planes[p] != (batchRows[batchRow(gl_WorkGroupID.x, p, y)] & rowMask(region, tile, y))) differs = 1;
  }
}
