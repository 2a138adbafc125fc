#version 450
// GENERATIONS generations in one pass over memory, at one bit per cell.
//
// A lane holds a block of 128 cells, or two, and walks down a strip of rows, two at a time. The generations form a
// pipeline in registers: each stage remembers the last two rows that went in, so when two more arrive it can
// give the next stage two rows that are one generation later and one row higher. Memory is read once and
// written once, whatever the depth.
//
// Blocks are interleaved (blocks.glsl), so three of a word's four sideways neighbours are other words of the
// same lane, and only the ends come from elsewhere (beside.glsl). Wrong cells creep in from wherever there is no
// true neighbour, one cell per generation, so a strip reads GENERATIONS rows beyond each end.
#extension GL_EXT_control_flow_attributes : require
#if SHUFFLES
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif
#if USUAL_PLANES < PLANES
#extension GL_KHR_shader_subgroup_ballot : require
#endif

#include "packed/setup.glsl"
#include "packed/beside.glsl"
#if FLAGS > 0
#include "packed/stream_flags.glsl"
#endif

struct Stage {
  Triples above, last;
  States lastRow;
};
Stage stages[GENERATIONS][kParts];
// Where registers are scarce, a stage keeps its two rows and adds them up again, instead of keeping the sums.
// A rule table's flags always come from these rows.
States aboveRows[GENERATIONS][kParts];
uvec4 masks[kParts];
int counts[GENERATIONS];

// One pair of rows is on its way through the stages. Reading the next pair ahead hides the wait for memory.
States upper[kParts], lower[kParts], upperAhead[kParts], lowerAhead[kParts];

void readAhead() {
  [[unroll]] for (int part = 0; part < kParts; ++part) upperAhead[part] = readPart(part);
  goToNextRow();
  [[unroll]] for (int part = 0; part < kParts; ++part) lowerAhead[part] = readPart(part);
  goToNextRow();
}

// Rows y and y + 1 go into stage g, and rows y - 1 and y come out.
void feed(int g, int y) {
  bool odd = (g + STARTS_ODD) % 2 == 1;
  States upperIn[kParts] = upper, lowerIn[kParts] = lower;
  States aboveIn[kParts] = aboveRows[g], lastIn[kParts];
  [[unroll]] for (int part = 0; part < kParts; ++part) lastIn[part] = stages[g][part].lastRow;
#if !KEEPS_SUMS
  [[unroll]] for (int part = 0; part < kParts; ++part) {
    stages[g][part].above = triplesOf(part, aboveIn);
    stages[g][part].last = triplesOf(part, lastIn);
  }
#endif
  aboveRows[g] = upperIn;
  [[unroll]] for (int part = 0; part < kParts; ++part) {
    Stage stage = stages[g][part];
    Triples first = triplesOf(part, upperIn), second = triplesOf(part, lowerIn);
    stages[g][part] = Stage(first, second, lowerIn[part]);
    Cells upperLives = livesNext(stage.above, stage.last, first, aliveIn(stage.lastRow), true, odd);
    Cells lowerLives = livesNext(stage.last, first, second, aliveIn(upperIn[part]), false, odd);
#if FLAGS > 0
    States pair[2] = advancedPair(part, States[][](aboveIn, lastIn, upperIn, lowerIn), upperLives, lowerLives);
#else
    States pair[2] = {advanced(lastIn[part], upperLives), advanced(upperIn[part], lowerLives)};
#endif
    lower[part] = withinGrid(pair[1], masks[part], y);
    upper[part] = withinGrid(pair[0], masks[part], y - 1);
    if (COUNTS != 0 && part < BLOCKS_PER_LANE)
      counts[g] += populationOf(upper[part], masks[part], y - 1) + populationOf(lower[part], masks[part], y);
  }
}

// Takes the next two rows, y and y + 1, through the first `depth` stages.
void pump(int y, int depth) {
  [[unroll]] for (int part = 0; part < kParts; ++part) {
    upper[part] = withinGrid(upperAhead[part], masks[part], y);
    lower[part] = withinGrid(lowerAhead[part], masks[part], y + 1);
  }
  readAhead();
  [[unroll]] for (int g = 0; g < GENERATIONS; ++g) {
    if (g < depth) feed(g, y - g);
  }
}

void main() {
  // The strips lie end to end along one line of lanes.
  uint lanesPerStrip = columns / BLOCKS_PER_LANE + 2 * kSpare;
  uint top = laneSlot() / lanesPerStrip * stripRows;
  int block = (int(laneSlot() % lanesPerStrip) - kSpare) * BLOCKS_PER_LANE;
  uint rowsToWrite = !isSpareLane() && uint(block) < columns && top < rows ? min(stripRows, rows - top) : 0;
  placeLane(block, top, GENERATIONS);
  countRows(top, rowsToWrite);
  if (COUNTS != 0) clearCounts();

  States dead;
  [[unroll]] for (int p = 0; p < PLANES; ++p) dead.planes[p] = uvec4(0);
  Triples nothing = triplesOf(uvec4(0), uvec4(0), uvec4(0));
  [[unroll]] for (int part = 0; part < kParts; ++part) {
    masks[part] = partMask(part, block);
    [[unroll]] for (int g = 0; g < GENERATIONS; ++g) {
      stages[g][part] = Stage(nothing, nothing, dead);
      aboveRows[g][part] = dead;
      counts[g] = 0;
    }
  }
  readAhead();

  int firstY = int(top) - GENERATIONS;
  // Over the opening pairs, a stage is skipped until its first rows reach it.
  [[unroll]] for (int pair = 0; pair < OPENING_PAIRS; ++pair) pump(firstY + 2 * pair, pair + 1);
  // With two pairs per iteration, the stages' registers swap roles instead of being copied.
  int fed = 2 * OPENING_PAIRS;
  do {
    [[unroll]] for (int pair = 0; pair < PAIRS_PER_TURN; ++pair) {
      pump(firstY + fed + 2 * pair, GENERATIONS);
      // Before the strip's first row, this wraps around to a huge number.
      uint row = fed + 2 * pair - 2 * GENERATIONS;
      [[unroll]] for (int part = 0; part < BLOCKS_PER_LANE; ++part) {
        if (row < rowsToWrite) writeBlock(upper[part], column + part, top + row);
        if (row + 1 < rowsToWrite) writeBlock(lower[part], column + part, top + row + 1);
      }
    }
    fed += 2 * PAIRS_PER_TURN;
  } while (fed < stripRows + 2 * GENERATIONS);

  if (COUNTS == 0) return;
  [[unroll]] for (int g = 0; g < GENERATIONS; ++g) atomicAdd(workgroupCounts[g], counts[g]);
  reportCounts(GENERATIONS);
}
