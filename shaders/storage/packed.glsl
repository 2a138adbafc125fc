// The packed engine's storage. A tile's row is the low or the high half of each word of one block.

#include "packed/blocks.glsl"
#include "storage/rectangle.glsl"

layout(binding = 4) buffer Words { uint words[]; };

uint halfShift(Tile tile) { return (tile.place.x & kTileSize) / 4; }

Row loadRow(Tile tile, int y) {
  Row row = twoStateRow(uvec2(0));
  for (int p = 0; p < PLANES; ++p) {
    uint first = wordIndex(tile.place + ivec2(0, y), p, tile.pitch);
    for (int j = 0; j < 4; ++j) {
      uint bits = words[first + j] >> halfShift(tile);
      row.planes[p] |= spread(uvec2(bits, bits >> 8) & 0xffu) << j;
    }
  }
  return row;
}

// Another invocation may be changing the other half of these words.
void storeRow(Tile tile, int y, Row row, uvec2 mask) {
  Row old = loadRow(tile, y);
  for (int p = 0; p < PLANES; ++p) {
    uint first = wordIndex(tile.place + ivec2(0, y), p, tile.pitch);
    uvec2 flips = (old.planes[p] ^ row.planes[p]) & mask;
    for (int j = 0; j < 4; ++j) {
      uvec2 bytes = gather(flips >> j);
      if (bytes != uvec2(0)) atomicXor(words[first + j], (bytes.x | (bytes.y << 8)) << halfShift(tile));
    }
  }
}

void bringToLife(Tile tile, ivec2 cell) {
  ivec2 at = tile.place + cell;
  atomicOr(words[wordIndex(at, 0, tile.pitch)], bitInWord(at.x));
  for (int p = 1; p < PLANES; ++p) atomicAnd(words[wordIndex(at, p, tile.pitch)], ~bitInWord(at.x));
}
