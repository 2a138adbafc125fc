// Tiles of a storage that holds every cell of a rectangle.

bool tileAt(Region region, uvec4 corner, out Tile tile) {
  tile = Tile(corner, offsetBetween(region.origin, corner), region.pitch);
  return overlaps(region, corner);
}

bool tileByIndex(Region region, uint index, out Tile tile) {
  ivec2 offset = ivec2(index % region.columns, index / region.columns) * kTileSize;
  return tileAt(region, moved(tileCorner(region.low), offset), tile);
}
