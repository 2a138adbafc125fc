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

#include "storage/word_pairs.glsl"
