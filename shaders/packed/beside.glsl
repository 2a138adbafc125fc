// Where a streaming lane gets the cells beside its block. A lane's share of a row has one or two parts.

#if SHUFFLES

// From the lanes beside it. A subgroup's first and last lanes, and a spare block at each end of a strip, only
// compute for the others.
const int kParts = 1, kSpare = 1;

uint laneSlot() {
  return (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * (gl_SubgroupSize - 2) + gl_SubgroupInvocationID;
}

bool isSpareLane() { return gl_SubgroupInvocationID == 0 || gl_SubgroupInvocationID == gl_SubgroupSize - 1; }

uvec4 partMask(int part, int block) { return cellsInGrid(block); }

States readPart(int part) { return readBlock(column); }

Triples triplesOf(int part, States row[kParts]) {
  uvec4 alive = aliveIn(row[0]);
  return triplesBetween(alive, uvec2(subgroupShuffleUp(alive.w, 1), subgroupShuffleDown(alive.x, 1)));
}

#else

// It computes them itself, in a second part of which only one word is used: the rim. That holds, in plain order,
// the 16 cells after the block and then the 16 before it, so block and rim form a ring.
const int kParts = 2, kSpare = 0;

uint laneSlot() { return gl_GlobalInvocationID.x; }

bool isSpareLane() { return false; }

uvec4 rimBetween(uvec4 west, uvec4 east) {
  uvec4 bytes = (east & 15u) | (west >> 28 << 4);
  uvec2 halves = spread(bytes.xz) | (spread(bytes.yw) << 1);
  return uvec4(halves.x | (halves.y << 2), 0, 0, 0);
}

uvec4 partMask(int part, int block) {
  return part == 0 ? cellsInGrid(block) : rimBetween(cellsInGrid(block - 1), cellsInGrid(block + 1));
}

States readPart(int part) {
  if (part == 0) return readBlock(column);
  States west = readBlock((column == 0 ? columns : column) - 1), east = readBlock(column + 1 == columns ? 0 : column + 1);
  [[unroll]] for (int p = 0; p < PLANES; ++p) west.planes[p] = rimBetween(west.planes[p], east.planes[p]);
  return west;
}

Triples triplesOf(int part, States row[kParts]) {
  uvec4 block = aliveIn(row[0]), rim = aliveIn(row[1]);
  if (part == 0) return triplesBetween(block, rim.xx);
  return triplesOf((rim << 1) | (block.w >> 31), rim, (rim >> 1) | (block.x << 31));
}

#endif
