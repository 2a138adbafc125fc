#version 450
// Reduces the visible cells to texels that are 2^level cells wide: at level 0 the cell itself, and above
// that how many cells are not dead. The texels start as zeros.

#include "storage/storage.glsl"

layout(local_size_x = kTileSize) in;
layout(push_constant) uniform Constants {
  Region region;
  uvec4 viewCorner;
  ivec2 viewSize;
  int level;
};
layout(binding = 2) restrict buffer Texels { uint texels[]; };

shared Row rows[kTileSize];

bool inView(ivec2 texel) { return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, viewSize)); }

void copyColumn(Tile tile, int x) {
  ivec2 low = offsetBetween(tile.corner, region.low), end = offsetBetween(tile.corner, region.end);
  if (x < low.x || x >= end.x) return;
  ivec2 texel = offsetBetween(viewCorner, tile.corner);
  for (int y = max(low.y, 0); y < min(end.y, kTileSize); ++y) {
#if STORAGE == CELL_STORAGE
    uint cell = loadCell(tile, ivec2(x, y));
#else
    uint cell = stateAt(rows[y], x);
#endif
    texels[(texel.y + y) * viewSize.x + texel.x + x] = cell;
  }
}

void countSquares(Tile tile, int lane) {
  int side = min(1 << min(level, 6), kTileSize), across = kTileSize / side;
  ivec2 first = level <= 6 ? offsetBetween(viewCorner, tile.corner) >> level
                           : ivec2(wideShifted(wideSubtract(tile.corner.xy, viewCorner.xy), level),
                                   wideShifted(wideSubtract(tile.corner.zw, viewCorner.zw), level));
  for (int square = lane; square < across * across; square += kTileSize) {
    ivec2 at = ivec2(square & (across - 1), square >> findLSB(across));
    uvec2 columns = bitsBelow((at.x + 1) * side) & ~bitsBelow(at.x * side);
    ivec2 count = ivec2(0);
    for (int y = at.y * side; y < (at.y + 1) * side; ++y) count += bitCount(occupied(rows[y]) & columns);
    ivec2 texel = first + at;
    if (count != ivec2(0) && inView(texel)) atomicAdd(texels[texel.y * viewSize.x + texel.x], count.x + count.y);
  }
}

void main() {
  Tile tile;
  int lane = int(gl_LocalInvocationID.x);
  bool visible = tileByIndex(region, region.firstTile + gl_WorkGroupID.x, tile);
  bool needsRows = STORAGE != CELL_STORAGE || level > 0;
  if (visible && needsRows) rows[lane] = loadWithin(region, tile, lane);
  barrier();
  if (!visible) return;
  if (level == 0) {
    copyColumn(tile, lane);
  } else {
    countSquares(tile, lane);
  }
}
