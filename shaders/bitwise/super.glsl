// The 26 states of a Super rule, as logic on bit planes. sim/rules/marked_rules.cpp defines what they do.
//
// The odd states are alive. Beyond the seven states of History, 7 and 8 stop trails, 9 to 12 are two more trails, the
// odd states from 13 up leave no trail, and the even ones from 14 up are labels.

// A new cell inherits its parents' state if they agree. So each bit that tells such parents apart has a flag for being
// set and one for being clear, and the parents disagree if both are near.
const int kSet1 = 0, kClear1 = 1, kSet2 = 2, kClear2 = 3, kSet3 = 4, kClear3 = 5;
// These stand for parents in state 3, in state 7, and in state 9 or 11. States 1 and 5 raise the first two, since
// either way the child is in state 1.
const int kMarked = 6, kStopper = 7, kWithTrail = 8;
const int kBoundary = 9, kAliveOr14 = 10, kLabel18 = 11, kLabel20 = 12, kLabel22 = 13;

Cells aliveIn(States row) { return row.planes[0]; }

Flags flagsIn(States row) {
  Cells p0 = row.planes[0], p1 = row.planes[1], p2 = row.planes[2], p3 = row.planes[3], p4 = row.planes[4];
  Cells from12 = p4 | (p3 & p2), aliveFrom9 = p0 & (p3 | p4), aliveBelow9 = p0 & ~(p3 | p4), label = p4 & ~p0;
  Flags flags;
  flags.planes[kSet1] = aliveFrom9 & p1;
  flags.planes[kClear1] = aliveFrom9 & ~p1;
  flags.planes[kSet2] = p0 & from12 & p2;
  flags.planes[kClear2] = p0 & from12 & ~p2;
  flags.planes[kSet3] = p0 & from12 & p3;
  flags.planes[kClear3] = p0 & p4 & ~p3;
  flags.planes[kMarked] = aliveBelow9 & ~(p1 & p2);
  flags.planes[kStopper] = aliveBelow9 & (p2 | ~p1);
  flags.planes[kWithTrail] = aliveFrom9 & ~from12;
  flags.planes[kBoundary] = (p1 & p2 & ~p0) & ~from12;
  flags.planes[kAliveOr14] = p0 | (p1 & p2 & p3);
  flags.planes[kLabel18] = label & p1 & ~p2;
  flags.planes[kLabel20] = label & p2 & ~p1;
  flags.planes[kLabel22] = label & p1 & p2;
  return flags;
}

// The child is in its parents' own state, or else in state 1 or 13.
States childOf(Flags near) {
  Cells set1 = near.planes[kSet1], set2 = near.planes[kSet2], set3 = near.planes[kSet3];
  Cells stopper = near.planes[kStopper], withTrail = near.planes[kWithTrail], withoutTrail = set2 | near.planes[kClear2];
  Cells disagree = (set1 & near.planes[kClear1]) | (set2 & near.planes[kClear2]) | (set3 & near.planes[kClear3]);
  Cells is1 = (near.planes[kMarked] & (stopper | disagree | ~withoutTrail)) | (withTrail & (withoutTrail | disagree));
  Cells is13 = ~withTrail & (stopper | disagree), inherits = ~is1 & ~is13;
  return States(Cells[](Cells(~0u), inherits & set1, ~is1 & (is13 | set2), ~is1 & (is13 | withTrail | set3),
                        inherits & withoutTrail & ~(set2 & set3)));
}

States advanced(States row, Cells lives, Flags near) {
  Cells p0 = row.planes[0], p1 = row.planes[1], p2 = row.planes[2], p3 = row.planes[3], p4 = row.planes[4];
  Cells boundary = near.planes[kBoundary], from12 = p4 | (p3 & p2), from13 = from12 & (p0 | p1 | p4);
  Cells is6 = (p1 & p2 & ~p0) & ~from12, is4or8 = ~(p0 | p1 | p4) & (p2 ^ p3), is14or15 = p1 & p2 & p3;

  // A cell that dies counts up, except that 5 becomes 4. Births turn 4 into 3, and 8 into 7.
  Cells dies = p0 & (boundary | ~lives), countsDown = is4or8 & lives;
  Cells flips1 = (dies & (p1 | ~p2)) | countsDown, flips2 = (dies & p1) | countsDown;
  Cells flips3 = flips2 & ((p1 & p2) | (p3 & ~p1));

  Cells label = p4 & ~p0 & ~lives, touched = near.planes[kAliveOr14];
  Cells from16to14 = label & ~(p1 | p2 | p3) & touched;
  Cells from18to22 = (label & p1 & ~p2) & near.planes[kLabel22];
  Cells from20to18 = (label & p2 & ~p1) & near.planes[kLabel18];
  Cells from22to20 = (label & p1 & p2) & near.planes[kLabel20];
  Cells from24to18 = label & p3 & (touched | near.planes[kLabel18]);
  States next = States(Cells[](lives & ~is6 & ~dies, p1 ^ (flips1 | from16to14 | from20to18 | from22to20 | from24to18),
                               p2 ^ (flips2 | from16to14 | from18to22 | from20to18),
                               p3 ^ (flips3 | from16to14 | from24to18), p4 ^ from16to14));

  Cells is7or8 = (p0 & p1 & p2) | (is4or8 & p3);
  Cells vanishes = (boundary & (from13 | is7or8)) | (~lives & ((p0 & from12) | is14or15));
  Cells isChild = (lives & ~p0) & ~is6 & ~is4or8;
  States child = childOf(near);
  [[unroll]] for (int p = 1; p < PLANES; ++p) next.planes[p] = (isChild & child.planes[p]) | (~isChild & next.planes[p]);
  [[unroll]] for (int p = 0; p < PLANES; ++p) next.planes[p] &= ~vanishes;
  return next;
}
