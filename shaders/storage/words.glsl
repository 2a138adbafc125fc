// The ladder's bits: rows of `pitch` words, with no margin. A tile's row is two words, and either may lie beyond the grid.

#include "storage/rectangle.glsl"

layout(binding = 4) buffer Words { uint words[]; };

uint wordAt(Tile tile, ivec2 cell) {
  ivec2 at = tile.place + cell;
  return at.y * tile.pitch + clamp(at.x >> 5, 0, int(tile.pitch) - 1);
}

Row loadRow(Tile tile, int y) { return twoStateRow(uvec2(words[wordAt(tile, ivec2(0, y))], words[wordAt(tile, ivec2(32, y))])); }

void storeRow(Tile tile, int y, Row row, uvec2 mask) {
  for (int i = 0; i < 2; ++i) {
    uint word = wordAt(tile, ivec2(32 * i, y));
    if (mask[i] != 0) words[word] = (words[word] & ~mask[i]) | (row.planes[0][i] & mask[i]);
  }
}

void bringToLife(Tile tile, ivec2 cell) { atomicOr(words[wordAt(tile, cell)], 1u << (cell.x % 32)); }
