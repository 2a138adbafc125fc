// The cell engine's storage is an image with one byte per cell.

#include "storage/rectangle.glsl"

layout(binding = 0, r8ui) restrict uniform uimage2D cells;

// A dead cell comes with its age.
uint loadCell(Tile tile, ivec2 cell) {
  return imageLoad(cells, clamp(tile.place + cell, ivec2(0), imageSize(cells) - 1)).r;
}

Row loadRow(Tile tile, int y) {
  Row row = twoStateRow(uvec2(0));
  for (int x = 0; x < kTileSize; ++x) {
    uint state = stateOf(loadCell(tile, ivec2(x, y)), STATES);
    for (int p = 0; p < PLANES; ++p) row.planes[p] |= oneBit(x) * ((state >> p) & 1);
  }
  return row;
}

void storeRow(Tile tile, int y, Row row, uvec2 mask) {
  for (int x = 0; x < kTileSize; ++x) {
    if (bitAt(mask, x) != 0) imageStore(cells, tile.place + ivec2(x, y), uvec4(stateAt(row, x)));
  }
}

void bringToLife(Tile tile, ivec2 cell) { imageStore(cells, tile.place + cell, uvec4(kAlive)); }
