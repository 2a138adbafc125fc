// A rule runs as logic on whole words, one bit per cell. The kernel defines the type `Cells`, and the host PLANES,
// STATES, COUNTS_SUFFICE and the rule's circuits, evenCircuit and oddCircuit (they differ only under B0).

#include "bitwise/states.glsl"
#if FLAGS > 0
#include "bitwise/flags.glsl"
#endif
#include "generated/circuits.glsl"

#if COUNTS_SUFFICE

// A triple is the sum west + self + east, which a row passes to the rows around it.
struct Triples {
  Cells ones, twos;
};

// Each line here and in life.glsl is one 3-input operation for a GPU. Compilers fuse logic greedily, and these
// spellings, found by search, are among the few that NVIDIA's turns into no more than that.
Triples triplesOf(Cells west, Cells self, Cells east) {
  Cells ones = self ^ (east ^ west);
  Cells twos = ((west | self) & east) | (west & self);
  return Triples(ones, twos);
}

// For other rules than Life, NVIDIA's compiler would copy the pair's gates into those that read them, which then no
// longer fuse. It cannot look through the addition of a zero that it does not know.
Cells sealed(Cells gate) { return SEALS_PAIRS != 0 ? gate + gl_WorkGroupID.z : gate; }

// Two neighbouring rows share the sum of their triples, which the compiler computes once: the upper one of
// such a pair adds the row below it first, and the lower one the row above.
Cells livesNext(Triples above, Triples level, Triples below, Cells alive, bool upperOfPair, bool odd) {
  Triples a = upperOfPair ? level : above, b = upperOfPair ? below : level, third = upperOfPair ? above : below;
  Cells noCarry = ~a.ones | ~b.ones;
  Cells pair1 = sealed(b.ones ^ a.ones);
  Cells pair2 = sealed(~b.twos ^ (noCarry ^ a.twos));
  Cells pair4 = SEALS_PAIRS != 0 ? (a.twos & b.twos) | ((a.twos | b.twos) & ~pair2)
                                 : b.twos ^ ((b.twos ^ a.twos) & (pair2 ^ ~b.twos));
  if (odd) return oddCircuit(pair1, pair2, pair4, third.ones, third.twos, alive);
  return evenCircuit(pair1, pair2, pair4, third.ones, third.twos, alive);
}

#else

struct Triples {
  Cells west, self, east;
};

Triples triplesOf(Cells west, Cells self, Cells east) { return Triples(west, self, east); }

Cells livesNext(Triples n, Triples level, Triples s, Cells alive, bool upperOfPair, bool odd) {
  if (odd) return oddCircuit(s.east, s.self, s.west, level.east, level.self, level.west, n.east, n.self, n.west);
  return evenCircuit(s.east, s.self, s.west, level.east, level.self, level.west, n.east, n.self, n.west);
}

#endif
