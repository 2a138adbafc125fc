// What the packed engine's two step kernels share.
//
// They treat a buffer as a torus of whole blocks. Where the grid is not one, the host keeps copies of the true
// neighbours in the buffer's margins (margins.comp), or has everything beyond the edges masked off (DEAD_EDGES).

#define Cells uvec4
#include "bitwise/rule.glsl"
#include "common/populations.glsl"
#include "packed/blocks.glsl"

layout(local_size_x_id = 0) in;
layout(push_constant) uniform Constants {
  ivec2 gridLow, gridEnd;  // The grid's cells are counted from the buffer's top left.
  uint columns, rows;      // These give the buffer's size.
  int firstRow, endRow;    // The rows beyond these are margins.
  uint stripRows;
  uint firstCount;                        // The first generation's population is added up here.
  uint generations, startsOdd, rowLanes;  // Only resident.comp reads these.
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

// These are the bits of each cell's western and eastern neighbours.
struct Sides {
  uvec4 west, east;
};

// The two sides may come from different planes. `beside` is the last word of the block to the west, and the first of
// the one to the east.
Sides sidesBetween(uvec4 forWest, uvec4 forEast, uvec2 beside) {
  return Sides(uvec4((forWest.w << 1) | (beside.x >> 31), forWest.xyz), uvec4(forEast.yzw, (forEast.x >> 1) | (beside.y << 31)));
}

#if SHUFFLES
// These fetch a word from the next lane of a ring of `lanes` lanes, in which this one has `place`. Where the ring is a
// whole row, its ends are the grid's sides.
uint fromWestInRing(uint word, uint place, uint lanes) {
  bool first = place == 0;
  word = subgroupShuffle(word, gl_SubgroupInvocationID + (first ? lanes : 0) - 1);
  return DEAD_EDGES != 0 && WHOLE_ROWS != 0 && first ? 0 : word;
}

uint fromEastInRing(uint word, uint place, uint lanes) {
  bool last = place + 1 == lanes;
  word = subgroupShuffle(word, gl_SubgroupInvocationID + 1 - (last ? lanes : 0));
  return DEAD_EDGES != 0 && WHOLE_ROWS != 0 && last ? 0 : word;
}
#endif

// A lane counts the cells that it is going to write, other than copies in the margins.
int firstCounted;
uint rowsCounted;

void countRows(uint top, uint count) {
  firstCounted = max(int(top), firstRow);
  rowsCounted = max(min(int(top + count), endRow) - firstCounted, 0);
}

int populationOf(States row, uvec4 columnMask, int y) {
  ivec4 cells = bitCount(occupiedIn(row) & (SIDE_MARGINS != 0 ? columnMask : uvec4(~0u)));
  return uint(y - firstCounted) < rowsCounted ? cells.x + cells.y + cells.z + cells.w : 0;
}

// The workgroup adds up each generation's count here first.
const uint kMostGenerations = 32;
shared int workgroupCounts[kMostGenerations];

void clearCounts() {
  for (uint g = gl_LocalInvocationID.x; g < kMostGenerations; g += gl_WorkGroupSize.x) workgroupCounts[g] = 0;
  barrier();
}

void reportCounts(uint depth) {
  barrier();
  for (uint g = gl_LocalInvocationID.x; g < depth; g += gl_WorkGroupSize.x) addToPopulation(firstCount + g, workgroupCounts[g]);
}
