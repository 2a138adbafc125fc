// Cells as bit planes, and how dying ones age. The kernel defines the type `Cells`, and the host PLANES and STATES.

// planes[p] holds bit p of each cell's state.
struct States {
  Cells planes[PLANES];
};

Cells dyingIn(States row) {
  Cells dying = Cells(0);
  [[unroll]] for (int p = 1; p < PLANES; ++p) dying |= row.planes[p];
  return dying;
}

Cells occupiedIn(States row) { return row.planes[0] | dyingIn(row); }

// A rule table that runs as a Life-like rule brings its own versions of these two.
#ifndef FACTORED_TABLE

Cells aliveIn(States row) { return row.planes[0] & ~dyingIn(row); }

// Cells that `live` become or stay alive unless they are dying; the others that are not dead count up.
States advanced(States row, Cells live) {
  if (STATES == 2) {
    row.planes[0] = live;
    return row;
  }
  Cells dying = dyingIn(row), inLastState = Cells(~0u);
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    if ((((STATES - 1) >> p) & 1) != 0) inLastState &= row.planes[p];
  }
  // With every bit set in the last state, counting up overflows to 0 by itself.
  Cells counts = (dying | (row.planes[0] & ~live)) & (STATES == 1 << PLANES ? Cells(~0u) : ~inLastState);
  Cells carry = Cells(~0u);
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    Cells bit = row.planes[p];
    row.planes[p] = (bit ^ carry) & counts;
    carry &= bit;
  }
  row.planes[0] |= live & ~dying;
  return row;
}

#endif
