// A generation of a rule table, for step.comp.

#include "table/rule.glsl"

shared States rows[kRows];

States stepped(States row, int lane, uint generation) {
  rows[lane] = row;
  barrier();
  States block[9];
  block[1] = rows[max(lane - 1, 0)];
  block[4] = row;
  block[7] = rows[min(lane + 1, kRows - 1)];
  barrier();
  [[unroll]] for (int i = 1; i < 9; i += 3) {
    [[unroll]] for (int p = 0; p < PLANES; ++p) {
      block[i - 1].planes[p] = fromWest(block[i].planes[p]);
      block[i + 1].planes[p] = fromEast(block[i].planes[p]);
    }
  }
  return nextStates(block);
}
