// Rows of a storage that keeps each plane of a tile's row in the two words from firstWord() on.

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
