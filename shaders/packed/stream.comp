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
#extension GL_EXT_control_flow_attributes : require
#if SHUFFLES
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

#include "packed/setup.glsl"
#include "packed/team.glsl"

struct Stage {
  Triples above, last;
  States lastRow;
};
Stage stages[GENERATIONS];

// Reading a pair ahead hides the wait for memory.
States upperAhead, lowerAhead;

Triples triplesOf(States row) {
  uvec4 alive = aliveIn(row);
  return triplesBetween(alive, wordsBeside(alive));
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

// Takes the next two rows, y and y + 1, through the first `depth` stages.
void pump(int y, int depth, out States upper, out States lower) {
  upper = withinGrid(upperAhead, y);
  lower = withinGrid(lowerAhead, y + 1);
  upperAhead = readRow();
  lowerAhead = readRow();
  [[unroll]] for (int g = 0; g < GENERATIONS; ++g) {
    if (g < depth) feed(g, upper, lower, y - g);
  }
}

void main() {
  // The strips lie end to end along one line of lanes, each with a spare block on either side.
  uint slot = teamIndex() * (teamSize() - 2) + teamLane();
  uint top = firstRow + slot / (columns + 2) * stripRows;
  int block = int(slot % (columns + 2)) - 1;
  bool writes = teamLane() > 0 && teamLane() < teamSize() - 1 && uint(block) < columns && top < endRow;
  uint rowsToWrite = writes ? min(stripRows, endRow - top) : 0;
  placeLane(block, top, GENERATIONS);

  States upper, lower;
  [[unroll]] for (int p = 0; p < PLANES; ++p) upper.planes[p] = uvec4(0);
  Triples nothing = triplesBetween(uvec4(0), uvec2(0));
  [[unroll]] for (int g = 0; g < GENERATIONS; ++g) stages[g] = Stage(nothing, nothing, upper);
  upperAhead = readRow();
  lowerAhead = readRow();

  int firstY = int(top) - GENERATIONS;
  // Over the opening pairs, a stage is skipped until its first rows reach it.
  [[unroll]] for (int pair = 0; pair < OPENING_PAIRS; ++pair) pump(firstY + 2 * pair, pair + 1, upper, lower);
  // With two pairs a turn, the stages' registers swap roles instead of being copied.
  for (int fed = 2 * OPENING_PAIRS; fed < stripRows + 2 * GENERATIONS; fed += 2 * PAIRS_PER_TURN) {
    [[unroll]] for (int pair = 0; pair < PAIRS_PER_TURN; ++pair) {
      pump(firstY + fed + 2 * pair, GENERATIONS, upper, lower);
      // Before the strip's first row, this wraps around to a huge number.
      uint row = fed + 2 * pair - 2 * GENERATIONS;
      if (row < rowsToWrite) writeRow(upper, top + row);
      if (row + 1 < rowsToWrite) writeRow(lower, top + row + 1);
    }
  }
}
