// The sparse engine's storage. A tile's place is its slot.

#include "sparse/pool.glsl"

layout(binding = 4) buffer Words { uint words[]; };

bool tileByIndex(Region region, uint index, out Tile tile) {
  tile = Tile(corners[index], ivec2(index, 0), 0);
  return overlaps(region, tile.corner);
}

bool tileAt(Region region, uvec4 corner, out Tile tile) {
  uint slot = findSlot(corner);
  tile = Tile(corner, ivec2(slot, 0), 0);
  return slot != kNoSlot;
}

uint firstWord(Tile tile, int plane, int y) { return 2 * rowIndex(tile.place.x, plane, y); }

Row loadRow(Tile tile, int y) {
  Row row;
  for (int p = 0; p < PLANES; ++p) row.planes[p] = uvec2(words[firstWord(tile, p, y)], words[firstWord(tile, p, y) + 1]);
  return row;
}

void storeRow(Tile tile, int y, Row row, uvec2 mask) {
  for (int p = 0; p < PLANES; ++p) {
    for (int i = 0; i < 2; ++i) {
      uint word = firstWord(tile, p, y) + i;
      words[word] = (words[word] & ~mask[i]) | (row.planes[p][i] & mask[i]);
    }
  }
}

void bringToLife(Tile tile, ivec2 cell) {
  uint bit = 1u << (cell.x % 32);
  atomicOr(words[firstWord(tile, 0, cell.y) + cell.x / 32], bit);
  for (int p = 1; p < PLANES; ++p) atomicAnd(words[firstWord(tile, p, cell.y) + cell.x / 32], ~bit);
}
