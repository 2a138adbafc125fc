#version 450
// GENERATIONS generations in one pass over memory, at a bit a cell.
//
// A lane holds one block of 128 cells and walks down a strip of rows, two at a time. The generations form a
// pipeline in registers: each stage remembers the last two rows that went in, so when two more arrive it can
// give the next stage two rows that are one generation later and one row higher. Memory is read once and
// written once, whatever the depth.
//
// Blocks are interleaved (blocks.glsl), so three of a word's four sideways neighbours are other words of the
// same lane, and only the ends come from the lanes beside it. Wrong cells creep in from wherever there is no
// true neighbour, one cell a generation. So a strip reads GENERATIONS rows beyond each end, and the first and
// last lanes of a team only compute for the others. A team is a subgroup, or with no SHUFFLES a workgroup.
//
// The buffer is treated as a torus of whole blocks. Where the grid is not one, the host keeps copies of the
// true neighbours in its margins (seams.comp), or has everything beyond the edges masked off (DEAD_EDGES).
#extension GL_EXT_control_flow_attributes : require
#if SHUFFLES
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

#define Cells uvec4
#include "bitwise/rule.glsl"
#include "packed/blocks.glsl"

layout(local_size_x_id = 0) in;
layout(push_constant) uniform Constants {
  ivec2 gridLow, gridEnd;  // the grid's cells, counted from the buffer's top left
  uint columns, rows;      // of the buffer
  uint firstRow, endRow;   // to compute
  uint stripRows;
};
layout(binding = 4) restrict readonly buffer Current { uvec4 current[]; };
layout(binding = 5) restrict writeonly buffer Next { uvec4 next[]; };

#include "packed/team.glsl"

struct Stage {
  Triples above, last;
  States lastRow;
};
Stage stages[GENERATIONS];

uint column;     // of this lane's blocks
uint nextRow;    // to read
uvec4 gridMask;  // this lane's cells that lie within the grid's width

uvec4 cellsBefore(int x) {
  ivec4 bits = clamp((x + ivec4(3, 2, 1, 0)) >> 2, 0, 32);
  return mix((uvec4(1) << (bits & 31)) - 1, uvec4(~0u), equal(bits, ivec4(32)));
}

States withinGrid(States row, int y) {
  if (DEAD_EDGES == 0) return row;
  uint rowMask = uint(y - gridLow.y) < uint(gridEnd.y - gridLow.y) ? ~0u : 0u;
  [[unroll]] for (int p = 0; p < PLANES; ++p) row.planes[p] &= gridMask & rowMask;
  return row;
}

States readRow() {
  States row;
  [[unroll]] for (int p = 0; p < PLANES; ++p) row.planes[p] = current[blockIndex(column, nextRow, p, columns)];
  if (++nextRow == rows) nextRow = 0;
  return row;
}

void writeRow(States row, uint y) {
  [[unroll]] for (int p = 0; p < PLANES; ++p) next[blockIndex(column, y, p, columns)] = row.planes[p];
}

Triples triplesOf(States row) {
  uvec4 alive = aliveIn(row);
  uvec2 ends = exchangeEnds(alive.w, alive.x);
  return triplesOf(uvec4(ends.x, alive.xyz), alive, uvec4(alive.yzw, ends.y));
}

// Rows y and y + 1 go into stage g, and rows y - 1 and y come out.
void feed(int g, inout States upper, inout States lower, int y) {
  bool odd = (g + STARTS_ODD) % 2 == 1;
  Stage stage = stages[g];
  Triples first = triplesOf(upper), second = triplesOf(lower);
  stages[g] = Stage(first, second, lower);
  Cells upperLives = livesNext(stage.above, stage.last, first, aliveIn(stage.lastRow), true, odd);
  Cells lowerLives = livesNext(stage.last, first, second, aliveIn(upper), false, odd);
  lower = withinGrid(advanced(upper, lowerLives), y);
  upper = withinGrid(advanced(stage.lastRow, upperLives), y - 1);
}

void main() {
  // The strips lie end to end along one line of lanes, each with a spare block on either side.
  uint slot = teamIndex() * (teamSize() - 2) + teamLane();
  uint top = firstRow + slot / (columns + 2) * stripRows;
  int block = int(slot % (columns + 2)) - 1;
  bool writes = teamLane() > 0 && teamLane() < teamSize() - 1 && uint(block) < columns;
  uint bottom = writes ? min(top + stripRows, endRow) : 0;
  column = (block + columns) % columns;
  nextRow = (top + (rows - 1) * GENERATIONS) % rows;
  gridMask = cellsBefore(gridEnd.x - block * kBlockCells) & ~cellsBefore(gridLow.x - block * kBlockCells);

  States none;
  [[unroll]] for (int p = 0; p < PLANES; ++p) none.planes[p] = uvec4(0);
  Triples nothing = triplesOf(uvec4(0), uvec4(0), uvec4(0));
  [[unroll]] for (int g = 0; g < GENERATIONS; ++g) stages[g] = Stage(nothing, nothing, none);

  // Reading a pair ahead hides the wait for memory.
  States upperAhead = readRow(), lowerAhead = readRow();
  for (uint base = 0; base < stripRows + 2 * GENERATIONS; base += 2 * PAIRS_PER_TURN) {
    [[unroll]] for (uint pair = 0; pair < PAIRS_PER_TURN; ++pair) {
      uint fed = base + 2 * pair;
      int y = int(top + fed) - GENERATIONS;
      States upper = withinGrid(upperAhead, y), lower = withinGrid(lowerAhead, y + 1);
      upperAhead = readRow();
      lowerAhead = readRow();
      [[unroll]] for (int g = 0; g < GENERATIONS; ++g) feed(g, upper, lower, y - g);

      uint outY = y - GENERATIONS;
      if (fed >= 2 * GENERATIONS && outY < bottom) writeRow(upper, outY);
      if (fed >= 2 * GENERATIONS && outY + 1 < bottom) writeRow(lower, outY + 1);
    }
  }
}
