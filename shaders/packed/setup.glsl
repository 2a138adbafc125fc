// What the packed engine's two step kernels share.
//
// They treat a buffer as a torus of whole blocks. Where the grid is not one, the host keeps copies of the true
// neighbours in the buffer's margins (seams.comp), or has everything beyond the edges masked off (DEAD_EDGES).

#define Cells uvec4
#include "bitwise/rule.glsl"
#include "packed/blocks.glsl"

layout(local_size_x_id = 0) in;
layout(push_constant) uniform Constants {
  ivec2 gridLow, gridEnd;  // The grid's cells are counted from the buffer's top left.
  uint columns, rows;      // These give the buffer's size.
  uint firstRow, endRow;   // Only these rows are computed.
  uint stripRows;
  uint generations, startsOdd;  // Only resident.comp reads these; stream.comp is built for its own.
};
layout(binding = 4) restrict readonly buffer Current { uvec4 current[]; };
layout(binding = 5) restrict writeonly buffer Next { uvec4 next[]; };

uint column;
uint nextRow;  // This row is read next.

// The block may lie just beyond either side. The first row read is `rowsAbove` above `top`.
void placeLane(int block, uint top, uint rowsAbove) {
  column = (block + columns) % columns;
  nextRow = (top + (rows - 1) * rowsAbove) % rows;
}

uvec4 cellsInGrid(int block) {
  return cellsBefore(gridEnd.x - block * kBlockCells) & ~cellsBefore(gridLow.x - block * kBlockCells);
}

States withinGrid(States row, uvec4 columnMask, int y) {
  if (DEAD_EDGES == 0) return row;
  uint rowMask = uint(y - gridLow.y) < uint(gridEnd.y - gridLow.y) ? ~0u : 0u;
  [[unroll]] for (int p = 0; p < PLANES; ++p) row.planes[p] &= columnMask & rowMask;
  return row;
}

States readBlock(uint at) {
  States row;
  [[unroll]] for (int p = 0; p < PLANES; ++p) row.planes[p] = current[blockIndex(at, nextRow, p, columns)];
  return row;
}

void goToNextRow() {
  if (++nextRow == rows) nextRow = 0;
}

void writeBlock(States row, uint at, uint y) {
  [[unroll]] for (int p = 0; p < PLANES; ++p) next[blockIndex(at, y, p, columns)] = row.planes[p];
}

// `beside` is the last word of the block to the west, and the first of the one to the east.
Triples triplesBetween(uvec4 alive, uvec2 beside) {
  return triplesOf(uvec4((alive.w << 1) | (beside.x >> 31), alive.xyz), alive,
                   uvec4(alive.yzw, (alive.x >> 1) | (beside.y << 31)));
}

#if SHUFFLES
// These fetch a word from the next lane, where a whole row lies within the subgroup at `blocks` blocks per lane.
uint fromWestInRow(uint word, uint blocks) {
  bool first = column == 0;
  word = subgroupShuffle(word, gl_SubgroupInvocationID + (first ? columns / blocks : 0) - 1);
  return DEAD_EDGES != 0 && first ? 0 : word;
}

uint fromEastInRow(uint word, uint blocks) {
  bool last = column + blocks == columns;
  word = subgroupShuffle(word, gl_SubgroupInvocationID + 1 - (last ? columns / blocks : 0));
  return DEAD_EDGES != 0 && last ? 0 : word;
}
#endif
