// This file gives a streaming lane the cells beside its own. Its share of a row has kParts parts, of which the first
// BLOCKS_PER_LANE are blocks to write.

#if SHUFFLES

// A lane gets those cells from the lanes beside it. If a subgroup holds WHOLE_ROWS, their ends meet. If not, its first
// and last lanes, and a spare lane at each end of a strip, only compute for the others.
const int kParts = BLOCKS_PER_LANE, kSpare = 1 - WHOLE_ROWS;

uint laneSlot() {
  return (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * (gl_SubgroupSize - 2 * kSpare) + gl_SubgroupInvocationID;
}

bool isSpareLane() { return gl_SubgroupInvocationID - kSpare >= gl_SubgroupSize - 2 * kSpare; }

uvec4 partMask(int part, int block) { return cellsInGrid(block + part); }

States readPart(int part) { return readBlock(column + part); }

Sides sidesOf(int part, uvec4 forWest[kParts], uvec4 forEast[kParts]) {
  uvec2 beside = uvec2(forWest[(part + kParts - 1) % kParts].w, forEast[(part + 1) % kParts].x);
  uint place = column / kParts, lanes = columns / kParts;
  if (part == 0) beside.x = WHOLE_ROWS != 0 ? fromWestInRing(beside.x, place, lanes) : subgroupShuffleUp(beside.x, 1);
  if (part == kParts - 1) beside.y = WHOLE_ROWS != 0 ? fromEastInRing(beside.y, place, lanes) : subgroupShuffleDown(beside.y, 1);
  return sidesBetween(forWest[part], forEast[part], beside);
}

#else

// A lane computes those cells itself, in a second part of which only one word is used: the rim. That holds, in plain
// order, the 16 cells after the block and then the 16 before it, so block and rim form a ring.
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

Sides sidesOf(int part, uvec4 forWest[kParts], uvec4 forEast[kParts]) {
  if (part == 0) return sidesBetween(forWest[0], forEast[0], uvec2(forWest[1].x, forEast[1].x));
  return Sides((forWest[1] << 1) | (forWest[0].w >> 31), (forEast[1] >> 1) | (forEast[0].x << 31));
}

#endif

Triples triplesOf(int part, States row[kParts]) {
  uvec4 alive[kParts];
  [[unroll]] for (int each = 0; each < kParts; ++each) alive[each] = aliveIn(row[each]);
  Sides sides = sidesOf(part, alive, alive);
  return triplesOf(sides.west, alive[part], sides.east);
}
