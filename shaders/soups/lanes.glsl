// A team of 32 lanes works on one soup together, and all take the same branches. Where they are one subgroup
// they talk through registers, and otherwise through shared memory.

const uint LANES = 32;

#if ONE_SUBGROUP

#define LANE gl_SubgroupInvocationID
#define TEAM (gl_WorkGroupID.x * TEAMS_PER_GROUP + gl_SubgroupID)

uvec4 fromLane(uvec4 value, uint lane) { return subgroupShuffle(value, lane); }
// The first and last lanes get no useful value from beyond the team.
uvec4 fromAbove(uvec4 value) { return subgroupShuffleUp(value, 1); }
uvec4 fromBelow(uvec4 value) { return subgroupShuffleDown(value, 1); }
uint lanesWhere(bool condition) { return subgroupBallot(condition).x; }
uvec2 orOfLanes(uvec2 value) { return subgroupOr(value); }
uint xorOfLanes(uint value) { return subgroupXor(value); }
ivec4 leastOfLanes(ivec4 value) { return subgroupMin(value); }

// Afterwards, each lane can read what the others have stored.
void shareStores() {
  subgroupMemoryBarrier();
  subgroupBarrier();
}

#else

#define LANE gl_LocalInvocationIndex
#define TEAM gl_WorkGroupID.x

shared uvec4 exchanged[2 * LANES];
shared uint votes;

uvec4 fromLane(uvec4 value, uint lane) {
  barrier();
  exchanged[LANE] = value;
  barrier();
  return exchanged[lane];
}

// With every value stored twice, the index need not wrap around, and so needs no register of its own.
uvec4 fromLaterLane(uvec4 value, uint distance) {
  barrier();
  exchanged[LANE] = exchanged[LANE + LANES] = value;
  barrier();
  return exchanged[LANE + distance];
}

uvec4 fromAbove(uvec4 value) { return fromLaterLane(value, LANES - 1); }
uvec4 fromBelow(uvec4 value) { return fromLaterLane(value, 1); }

uint lanesWhere(bool condition) {
  barrier();
  if (condition) {
    atomicOr(votes, 1u << LANE);
  } else {
    atomicAnd(votes, ~(1u << LANE));
  }
  barrier();
  return votes;
}

shared int reduced[4];

// This takes the first `words` components of every lane's value into `reduced`, which starts as `start`.
#define REDUCE(atomic, words, start, value)                            \
  barrier();                                                           \
  if (LANE < words) reduced[LANE] = start;                             \
  barrier();                                                           \
  for (int i = 0; i < words; ++i) atomic(reduced[i], int(value[i]));   \
  barrier()

uvec2 orOfLanes(uvec2 value) {
  REDUCE(atomicOr, 2, 0, value);
  return uvec2(reduced[0], reduced[1]);
}

uint xorOfLanes(uint value) {
  REDUCE(atomicXor, 1, 0, uvec2(value));
  return reduced[0];
}

ivec4 leastOfLanes(ivec4 value) {
  REDUCE(atomicMin, 4, 0x7fffffff, value);
  return ivec4(reduced[0], reduced[1], reduced[2], reduced[3]);
}

void shareStores() {
  groupMemoryBarrier();
  barrier();
}

#endif

uint fromLane(uint value, uint lane) { return fromLane(uvec4(value), lane).x; }
