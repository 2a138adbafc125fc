// Gives nextStates(), which runs a rule table on words of cells. Bit x of block[i] is neighbour i of cell x, in
// reading order.

#include "bitwise/states.glsl"

#if HAS_CIRCUIT

#include "generated/table_circuit.glsl"

#else

#include "table/tree.glsl"

// Empty space stays empty, so only the cells near something go down the tree.
States nextStates(States block[9]) {
  States next;
  Cells near = Cells(0);
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    next.planes[p] = Cells(0);
    [[unroll]] for (int i = 0; i < kInputs.length(); ++i) near |= block[kInputs[i]].planes[p];
  }
  for (uint left = near; left != 0; left &= left - 1) {
    int x = findLSB(left);
    Cells entry = Cells(kRoot);
    [[unroll]] for (int i = 0; i < kInputs.length(); ++i) {
      [[unroll]] for (int p = 0; p < PLANES; ++p) entry += ((block[kInputs[i]].planes[p] >> x) & 1) << p;
      entry = tree[entry];
    }
    [[unroll]] for (int p = 0; p < PLANES; ++p) next.planes[p] |= ((entry >> p) & 1) << x;
  }
  return next;
}

#endif
