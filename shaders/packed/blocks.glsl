// The packed engine keeps 128 cells of a row in a block of four words, interleaved: bit b of word j is
// cell 4b + j. A buffer holds, row by row, each plane's `columns` blocks.

const int kBlockCells = 128;

uint blockIndex(uint column, uint y, uint plane, uint columns) { return (y * PLANES + plane) * columns + column; }

uint wordIndex(ivec2 cell, uint plane, uint columns) {
  return 4 * blockIndex(cell.x / kBlockCells, cell.y, plane, columns) + (cell.x & 3);
}

uint bitInWord(int x) { return 1u << ((x >> 2) & 31); }

// Returns a mask of a block's first x cells.
uvec4 cellsBefore(int x) {
  ivec4 bits = clamp((x + ivec4(3, 2, 1, 0)) >> 2, 0, 32);
  return mix((uvec4(1) << (bits & 31)) - 1, uvec4(~0u), equal(bits, ivec4(32)));
}

// Bit i of the low byte goes to bit 4i, and back.
uvec2 spread(uvec2 v) {
  v = (v | (v << 12)) & 0x000f000fu;
  v = (v | (v << 6)) & 0x03030303u;
  return (v | (v << 3)) & 0x11111111u;
}

uvec2 gather(uvec2 v) {
  v &= 0x11111111u;
  v = (v | (v >> 3)) & 0x03030303u;
  v = (v | (v >> 6)) & 0x000f000fu;
  return (v | (v >> 12)) & 0xffu;
}
