// A generation of a rule table, for step.comp. Each lane holds one row.

#include "table/rule.glsl"

shared States passed[kWords][kLanes];

void advance(inout States held[HELD_ROWS][kWords], int lane, uint generation) {
  [[unroll]] for (int w = 0; w < kWords; ++w) passed[w][lane] = held[0][w];
  barrier();
  States rows[3][kWords];
  [[unroll]] for (int w = 0; w < kWords; ++w) {
    rows[0][w] = passed[w][max(lane - 1, 0)];
    rows[1][w] = held[0][w];
    rows[2][w] = passed[w][min(lane + 1, kLanes - 1)];
  }
  barrier();
  [[unroll]] for (int w = 0; w < kWords; ++w) {
    States block[9];
    [[unroll]] for (int r = 0; r < 3; ++r) {
      block[3 * r + 1] = rows[r][w];
      [[unroll]] for (int p = 0; p < PLANES; ++p) {
        block[3 * r].planes[p] = fromWest(rows[r][w].planes[p], rows[r][westOf(w)].planes[p]);
        block[3 * r + 2].planes[p] = fromEast(rows[r][w].planes[p], rows[r][eastOf(w)].planes[p]);
      }
    }
    held[0][w] = nextStates(block);
  }
}
