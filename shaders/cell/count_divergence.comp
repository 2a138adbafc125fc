#version 450
// Asks each subgroup of game_of_life.comp's dispatch whether its lanes would take different arms. It counts
// those that would, and marks their cells in `next`, which is spare between generations.
#extension GL_KHR_shader_subgroup_ballot : require

#include "cell/setup.glsl"

// The counts are spread over many counters, so that the additions do not queue.
layout(binding = 2) restrict buffer Counts { uvec2 counts[256]; };  // x counts subgroups, and y the divergent ones.

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, gridSize))) return;

  bool firstArm = kVariant == kBranchless || (kVariant == kUniform ? inOddWorkgroup() : imageLoad(current, at).r == kAlive);
  uvec4 inFirst = subgroupBallot(firstArm), inSecond = subgroupBallot(!firstArm);
  bool divergent = inFirst != uvec4(0) && inSecond != uvec4(0);

  imageStore(next, at, uvec4(divergent));
  if (subgroupElect()) {
    uint counter = (gl_WorkGroupID.x + 31 * gl_WorkGroupID.y) % counts.length();
    atomicAdd(counts[counter].x, 1);
    if (divergent) atomicAdd(counts[counter].y, 1);
  }
}
