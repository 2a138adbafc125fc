// A team of 32 lanes works on one soup together, and all take the same branches. Where they are one subgroup
// they talk through registers, and otherwise through shared memory.

const uint LANES = 32;

#if ONE_SUBGROUP

#define LANE gl_SubgroupInvocationID
#define TEAM (gl_WorkGroupID.x * TEAMS_PER_GROUP + gl_SubgroupID)

uvec4 fromLane(uvec4 value, uint lane) { return subgroupShuffle(value, lane); }
uint lanesWhere(bool condition) { return subgroupBallot(condition).x; }

// Afterwards, each lane can read what the others have stored.
void shareStores() {
  subgroupMemoryBarrier();
  subgroupBarrier();
}

#else

#define LANE gl_LocalInvocationIndex
#define TEAM gl_WorkGroupID.x

shared uvec4 exchanged[LANES];
shared uint votes;

uvec4 fromLane(uvec4 value, uint lane) {
  barrier();
  exchanged[LANE] = value;
  barrier();
  return exchanged[lane];
}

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

void shareStores() {
  groupMemoryBarrier();
  barrier();
}

#endif

uint fromLane(uint value, uint lane) { return fromLane(uvec4(value), lane).x; }
uvec4 fromAbove(uvec4 value) { return fromLane(value, (LANE - 1) % LANES); }
uvec4 fromBelow(uvec4 value) { return fromLane(value, (LANE + 1) % LANES); }
