// A generation of a Life-like rule, for step.comp.

#include "bitwise/rule.glsl"

// Two sets take turns, so that one barrier per generation is enough.
shared Triples triples[2][kRows];

States stepped(States row, int lane, uint generation) {
  Cells alive = aliveIn(row);
  Triples level = triplesOf(fromWest(alive), alive, fromEast(alive));
  uint turn = generation % 2;
  triples[turn][lane] = level;
  barrier();
  Triples above = triples[turn][max(lane - 1, 0)], below = triples[turn][min(lane + 1, kRows - 1)];
  return advanced(row, livesNext(above, level, below, alive, true, ALTERNATES != 0 && turn != startsOdd));
}
