// A team is a line of lanes that pass each other the words at the ends of their blocks.

#if SHUFFLES

uint teamSize() { return gl_SubgroupSize; }
uint teamLane() { return gl_SubgroupInvocationID; }
uint teamIndex() { return gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID; }

uvec2 wordsBeside(uvec4 block) { return uvec2(subgroupShuffleUp(block.w, 1), subgroupShuffleDown(block.x, 1)); }

#else

uint teamSize() { return gl_WorkGroupSize.x; }
uint teamLane() { return gl_LocalInvocationID.x; }
uint teamIndex() { return gl_WorkGroupID.x; }

shared uvec2 ends[gl_WorkGroupSize.x];

uvec2 wordsBeside(uvec4 block) {
  barrier();
  ends[teamLane()] = block.wx;
  barrier();
  return uvec2(ends[max(teamLane(), 1) - 1].x, ends[min(teamLane() + 1, teamSize() - 1)].y);
}

#endif
