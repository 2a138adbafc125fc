#version 450
// Replaces the region with a soup. A workgroup takes a tile, and an invocation one of its rows.

#include "common/chance.glsl"
#include "storage/storage.glsl"

layout(local_size_x = kTileSize) in;
layout(push_constant) uniform Constants {
  Region region;
  uvec2 key;
  uint threshold;
  uint periodMask;  // This is the side of the repeating square less one, or 0 if nothing repeats.
};

void main() {
  Tile tile;
  if (!tileByIndex(region, region.firstTile + gl_WorkGroupID.x, tile)) return;
  int y = int(gl_LocalInvocationID.x);
  uvec2 mask = rowMask(region, tile, y);
  if (mask == uvec2(0)) return;

  uvec4 start = moved(tile.corner, ivec2(0, y));
  if (periodMask != 0) start &= uvec4(periodMask, 0, periodMask, 0);
  uvec2 row = rowKey(key, start);
  uvec2 alive = uvec2(0);
  for (uint x = 0; x < 32; ++x) {
    uint at = start.x + x;
    alive |= uvec2(lucky(row, at, threshold), lucky(row, at + 32, threshold)) << x;
  }
  storeRow(tile, y, twoStateRow(alive), mask);
}
