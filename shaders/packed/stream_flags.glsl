// What stream.comp does for a rule table with flags.

Flags flagsNear(int part, Flags above[kParts], Flags level[kParts], Flags below[kParts], bool upperOfPair) {
  Flags near;
  [[unroll]] for (int f = 0; f < FLAGS; ++f) {
    uvec4 inColumn[3][kParts];
    [[unroll]] for (int each = 0; each < kParts; ++each) {
      [[unroll]] for (int x = 0; x < 3; ++x)
        inColumn[x][each] = flagInColumn(x, above[each].planes[f], level[each].planes[f], below[each].planes[f], upperOfPair);
    }
    Sides sides = sidesOf(part, inColumn[0], inColumn[2]);
    near.planes[f] = sides.west | sides.east | inColumn[1][part];
  }
  return near;
}

// Returns the next states of the middle two rows, given that only the first `planes` planes have any bit set.
States[2] advancedPair(int part, States rows[4][kParts], Cells upperLives, Cells lowerLives, int planes) {
  Flags flags[4][kParts];
  [[unroll]] for (int r = 0; r < 4; ++r) {
    [[unroll]] for (int each = 0; each < kParts; ++each) {
      [[unroll]] for (int p = USUAL_PLANES; p < PLANES; ++p) {
        if (p >= planes) rows[r][each].planes[p] = uvec4(0);
      }
      flags[r][each] = flagsIn(rows[r][each]);
    }
  }
  return States[](advanced(rows[1][part], upperLives, flagsNear(part, flags[0], flags[1], flags[2], true)),
                  advanced(rows[2][part], lowerLives, flagsNear(part, flags[1], flags[2], flags[3], false)));
}

// Most of a Super rule's logic is for its higher states, which are rare. Where a subgroup has none of them, it runs a
// copy from which the compiler has removed that logic.
States[2] advancedPair(int part, States rows[4][kParts], Cells upperLives, Cells lowerLives) {
#if USUAL_PLANES < PLANES
  uvec4 rare = uvec4(0);
  [[unroll]] for (int r = 0; r < 4; ++r) {
    [[unroll]] for (int each = 0; each < kParts; ++each) {
      [[unroll]] for (int p = USUAL_PLANES; p < PLANES; ++p) rare |= rows[r][each].planes[p];
    }
  }
  if (subgroupBallot((rare.x | rare.y | rare.z | rare.w) != 0) == uvec4(0))
    return advancedPair(part, rows, upperLives, lowerLives, USUAL_PLANES);
#endif
  return advancedPair(part, rows, upperLives, lowerLives, PLANES);
}
