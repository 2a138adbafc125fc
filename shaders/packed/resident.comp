#version 450
// Many generations of a grid that has too few rows to give every lane a strip worth streaming, or of a rule with too
// many planes for a deep pipeline.
//
// A workgroup keeps a rectangle of cells in its registers, with `generations` more rows above and below for wrong cells
// to creep into. The lanes of one row form a layer, which holds HELD_ROWS rows; each generation, the layers pass each
// other their top and bottom rows through shared memory.
//
// A layer lies within a subgroup, and its ends meet by a shuffle. If it is narrower than the grid, its last lane holds
// a rim that closes the ring: the 64 cells after the rectangle, and then the 64 before it.
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "packed/setup.glsl"

// Two sets alternate, so that one barrier per generation is enough. The size is a macro, since MoltenVK before
// 1.4 cannot size a shared array by a specialization constant, which gl_WorkGroupSize is here.
shared uvec4 tops[2][WORKGROUP_SIZE], bottoms[2][WORKGROUP_SIZE];

uint place;  // This is the lane's number within its layer.

Sides sidesOf(uvec4 forWest, uvec4 forEast) {
  return sidesBetween(forWest, forEast, uvec2(fromWestInRing(forWest.w, place, rowLanes), fromEastInRing(forEast.x, place, rowLanes)));
}

Triples triplesOf(uvec4 alive) {
  Sides sides = sidesOf(alive, alive);
  return triplesOf(sides.west, alive, sides.east);
}

#if FLAGS > 0
shared Flags topFlags[2][WORKGROUP_SIZE], bottomFlags[2][WORKGROUP_SIZE];

Flags flagsNear(Flags above, Flags level, Flags below, bool upperOfPair) {
  Flags near;
  [[unroll]] for (int f = 0; f < FLAGS; ++f) {
    uvec4 inColumn[3];
    [[unroll]] for (int x = 0; x < 3; ++x) inColumn[x] = flagInColumn(x, above.planes[f], level.planes[f], below.planes[f], upperOfPair);
    Sides sides = sidesOf(inColumn[0], inColumn[2]);
    near.planes[f] = sides.west | sides.east | inColumn[1];
  }
  return near;
}
#endif

uvec4 rimBetween(uvec4 west, uvec4 east) { return (east & 0xffffu) | (west & 0xffff0000u); }

void main() {
  uint layersPerSubgroup = gl_SubgroupSize / rowLanes, lanes = gl_NumSubgroups * layersPerSubgroup * rowLanes;
  bool inLayer = gl_SubgroupInvocationID < layersPerSubgroup * rowLanes;
  uint lane = gl_SubgroupID * layersPerSubgroup * rowLanes + gl_SubgroupInvocationID;
  uint above = (lane + lanes - rowLanes) % lanes, below = (lane + rowLanes) % lanes;
  place = lane % rowLanes;

  uint width = rowLanes - 1 + WHOLE_ROWS, across = (columns + width - 1) / width;
  int left = int(gl_WorkGroupID.x % across * width), block = left + int(place);
  bool isRim = WHOLE_ROWS == 0 && place == width;
  uint top = gl_WorkGroupID.x / across * stripRows, layerTop = top + lane / rowLanes * HELD_ROWS;
  uint rowsToWrite = inLayer && !isRim && block < columns ? min(stripRows, rows - top) : 0;
  int firstY = int(layerTop - generations);
  placeLane(block, layerTop, generations);
  countRows(top, rowsToWrite);
  if (COUNTS != 0) clearCounts();

  States held[HELD_ROWS];
  uvec4 mask = rimBetween(cellsInGrid(isRim ? left - 1 : block), cellsInGrid(block));
  uint westColumn = isRim ? (left + columns - 1) % columns : column;
  [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
    States row = readBlock(column), west = WHOLE_ROWS != 0 ? row : readBlock(westColumn);
    [[unroll]] for (int p = 0; p < PLANES; ++p) row.planes[p] = rimBetween(west.planes[p], row.planes[p]);
    held[r] = withinGrid(row, mask, firstY + r);
    goToNextRow();
  }

  [[dont_unroll]] for (uint g = 0; g < generations; ++g) {
    if (inLayer) {
      tops[g % 2][lane] = aliveIn(held[0]);
      bottoms[g % 2][lane] = aliveIn(held[HELD_ROWS - 1]);
#if FLAGS > 0
      topFlags[g % 2][lane] = flagsIn(held[0]);
      bottomFlags[g % 2][lane] = flagsIn(held[HELD_ROWS - 1]);
#endif
    }
    barrier();
    // The triples cover the held rows, and one more row above and below.
    Triples triples[HELD_ROWS + 2];
    [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) triples[r + 1] = triplesOf(aliveIn(held[r]));
    triples[0] = triplesOf(bottoms[g % 2][above]);
    triples[HELD_ROWS + 1] = triplesOf(tops[g % 2][below]);
#if FLAGS > 0
    Flags flags[HELD_ROWS + 2];
    [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) flags[r + 1] = flagsIn(held[r]);
    flags[0] = bottomFlags[g % 2][above];
    flags[HELD_ROWS + 1] = topFlags[g % 2][below];
#endif

    bool odd = ALTERNATES != 0 && g % 2 != startsOdd;
    int count = 0;
    [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
      Cells lives = livesNext(triples[r], triples[r + 1], triples[r + 2], aliveIn(held[r]), r % 2 == 0, odd);
#if FLAGS > 0
      held[r] = advanced(held[r], lives, flagsNear(flags[r], flags[r + 1], flags[r + 2], r % 2 == 0));
#else
      held[r] = advanced(held[r], lives);
#endif
      held[r] = withinGrid(held[r], mask, firstY + r);
      count += populationOf(held[r], mask, firstY + r);
    }
    if (COUNTS != 0) atomicAdd(workgroupCounts[g], count);
  }

  [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
    if (firstY + r - top < rowsToWrite) writeBlock(held[r], column, firstY + r);
  }
  if (COUNTS != 0) reportCounts(generations);
}
