// The population, hash and bounds of some cells. sim/space/summary.cpp defines the hash.

struct Tally {
  uvec4 low, high;  // The bounds are valid only if there is a population.
  uvec2 population, hash;
};
const Tally kNoCells = Tally(uvec4(0), uvec4(0), uvec2(0), uvec2(0));

uvec2 least(uvec2 a, uvec2 b) { return wideLess(a, b) ? a : b; }
uvec2 greatest(uvec2 a, uvec2 b) { return wideLess(a, b) ? b : a; }

Tally combined(Tally a, Tally b) {
  if (a.population == uvec2(0)) return b;
  if (b.population == uvec2(0)) return a;
  return Tally(uvec4(least(a.low.xy, b.low.xy), least(a.low.zw, b.low.zw)),
               uvec4(greatest(a.high.xy, b.high.xy), greatest(a.high.zw, b.high.zw)),
               wideAdd(a.population, b.population), wideAdd(a.hash, b.hash));
}

layout(local_size_x = 64) in;
shared Tally laneTallies[gl_WorkGroupSize.x];

// Only the workgroup's first invocation gets the whole sum.
Tally ofWorkgroup(Tally tally) {
  uint lane = gl_LocalInvocationID.x;
  laneTallies[lane] = tally;
  for (uint apart = gl_WorkGroupSize.x / 2; apart > 0; apart /= 2) {
    barrier();
    if (lane < apart) laneTallies[lane] = tally = combined(tally, laneTallies[lane + apart]);
  }
  return tally;
}
