#version 450
// One generation of any range rule on a patch. A run of cells in a column is the difference of two column sums, so a
// neighbourhood's sum is a weighted sum of those at its taps. A workgroup takes 32x16 cells, and an invocation every
// other one of a column's, which all have the same taps.
#extension GL_EXT_control_flow_attributes : require

#define Cells uint
#include "bitwise/states.glsl"

layout(local_size_x = 32, local_size_y = 2) in;
#include "planes/lists.glsl"
#include "planes/setup.glsl"

const int kOwnRows = 8;
shared uint lives[2 * kOwnRows];
int totals[kOwnRows];

void addTaps(ivec2 inPatch) {
  ivec2 inGrid = patchLow + inPatch - gridLow;
  int list = TRIANGULAR != 0 ? (inGrid.x + inGrid.y) & 1 : 0;
  int center = (inPatch.y + RANGE + STRIDE) * sumsPitch + inPatch.x + RANGE;
  [[unroll]] for (int row = 0; row < kOwnRows; ++row) totals[row] = 0;
  for (int item = listStarts[list]; item < listStarts[list + 1]; item += 2 * TAPS_PER_TURN) {
    [[unroll]] for (int tap = 0; tap < 2 * TAPS_PER_TURN; tap += 2) {
      int at = center + items[item + tap], weight = items[item + tap + 1];
      [[unroll]] for (int row = 0; row < kOwnRows; ++row) totals[row] += sums[at + 2 * row * sumsPitch] * weight;
    }
  }
}

// A sum is in the set if it has passed an odd number of edges.
bool isInList(int list, int sum) {
  int low = listStarts[list], end = listStarts[list + 1];
  while (low < end) {
    int middle = (low + end) / 2;
    bool passed = items[middle] <= sum;
    low = passed ? middle + 1 : low;
    end = passed ? end : middle;
  }
  return (low - listStarts[list]) % 2 != 0;
}

void main() {
  ivec2 lane = ivec2(gl_LocalInvocationID.xy), corner = ivec2(gl_WorkGroupID.xy) * ivec2(32, 2 * kOwnRows);
  int column = (patchLow.x + corner.x) / 32, top = patchLow.y + corner.y, rows = min(2 * kOwnRows, patchSize.y - corner.y);
  bool storesRow = lane.y == 0 && lane.x < rows;
  if (storesRow) lives[lane.x] = 0;
  barrier();
  addTaps(corner + lane);
  for (int row = lane.y; row < rows; row += 2) {
    uint alive = (current[wordIndex(column, top + row, 0)] >> lane.x) & 1;
    if (isInList(int(2 + 2 * odd + alive), totals[row / 2])) atomicOr(lives[row], 1u << lane.x);
  }
  barrier();
  if (storesRow) store(column, top + lane.x, advanced(load(column, top + lane.x), lives[lane.x]));
}
