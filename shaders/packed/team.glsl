// A team is a line of lanes that pass each other the cells at the ends of their blocks.
// exchangeEnds gives the western neighbours of a block's first word, and the eastern ones of its last.

#if SHUFFLES

uint teamSize() { return gl_SubgroupSize; }
uint teamLane() { return gl_SubgroupInvocationID; }
uint teamIndex() { return gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID; }

uvec2 exchangeEnds(uint lastWord, uint firstWord) {
  return uvec2((lastWord << 1) | (subgroupShuffleUp(lastWord, 1) >> 31),
               (firstWord >> 1) | (subgroupShuffleDown(firstWord, 1) << 31));
}

#else

uint teamSize() { return gl_WorkGroupSize.x; }
uint teamLane() { return gl_LocalInvocationID.x; }
uint teamIndex() { return gl_WorkGroupID.x; }

shared uvec2 ends[gl_WorkGroupSize.x];

uvec2 exchangeEnds(uint lastWord, uint firstWord) {
  barrier();
  ends[teamLane()] = uvec2(lastWord, firstWord);
  barrier();
  return uvec2((lastWord << 1) | (ends[max(teamLane(), 1) - 1].x >> 31),
               (firstWord >> 1) | (ends[min(teamLane() + 1, teamSize() - 1)].y << 31));
}

#endif
