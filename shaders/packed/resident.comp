#version 450
// Many generations of a small grid, which has too few rows to give every lane a strip worth streaming.
//
// A workgroup keeps a strip of whole rows in its registers, with `generations` more rows above and below for
// wrong cells to creep into. A row is no longer than a subgroup, so its ends meet by a shuffle and it needs no
// spare lanes. The lanes of one row form a layer, which holds HELD_ROWS rows; each generation, the layers pass
// each other their top and bottom rows' triples through shared memory.
#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "packed/setup.glsl"

shared Triples tops[gl_WorkGroupSize.x], bottoms[gl_WorkGroupSize.x];

Triples triplesOf(States row) {
  uvec4 alive = aliveIn(row);
  return triplesBetween(alive, uvec2(fromWestInRow(alive.w, 1), fromEastInRow(alive.x, 1)));
}

void main() {
  uint layersPerSubgroup = gl_SubgroupSize / columns, lanes = gl_NumSubgroups * layersPerSubgroup * columns;
  bool inLayer = gl_SubgroupInvocationID < layersPerSubgroup * columns;
  uint lane = gl_SubgroupID * layersPerSubgroup * columns + gl_SubgroupInvocationID;
  uint above = (lane + lanes - columns) % lanes, below = (lane + columns) % lanes;
  uint top = gl_WorkGroupID.x * stripRows, layerTop = top + lane / columns * HELD_ROWS;
  int firstY = int(layerTop - generations);
  placeLane(int(lane % columns), layerTop, generations);

  States held[HELD_ROWS];
  uvec4 mask = cellsInGrid(int(column));
  [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
    held[r] = withinGrid(readBlock(column), mask, firstY + r);
    goToNextRow();
  }

  [[dont_unroll]] for (uint g = 0; g < generations; ++g) {
    // The triples cover the held rows, and one more row above and below.
    Triples triples[HELD_ROWS + 2];
    triples[1] = triplesOf(held[0]);
    triples[HELD_ROWS] = triplesOf(held[HELD_ROWS - 1]);
    barrier();
    if (inLayer) {
      tops[lane] = triples[1];
      bottoms[lane] = triples[HELD_ROWS];
    }
    [[unroll]] for (int r = 1; r < HELD_ROWS - 1; ++r) triples[r + 1] = triplesOf(held[r]);
    barrier();
    triples[0] = bottoms[above];
    triples[HELD_ROWS + 1] = tops[below];

    bool odd = ALTERNATES != 0 && g % 2 != startsOdd;
    [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
      Cells lives = livesNext(triples[r], triples[r + 1], triples[r + 2], aliveIn(held[r]), r % 2 == 0, odd);
      held[r] = withinGrid(advanced(held[r], lives), mask, firstY + r);
    }
  }

  uint rowsToWrite = inLayer ? min(stripRows, endRow - top) : 0;
  [[unroll]] for (int r = 0; r < HELD_ROWS; ++r) {
    if (firstY + r - top < rowsToWrite) writeBlock(held[r], column, firstY + r);
  }
}
