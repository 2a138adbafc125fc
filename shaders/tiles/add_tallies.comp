#version 450
// A workgroup adds up the tallies that summarize.comp has made of one generation.

#include "common/wide.glsl"
#include "tiles/tally.glsl"

layout(push_constant) uniform Constants { uint talliesEach; };
layout(binding = 2) restrict readonly buffer Tallies { Tally tallies[]; };
layout(binding = 3) restrict writeonly buffer Totals { Tally totals[]; };

void main() {
  Tally tally = kNoCells;
  for (uint i = gl_LocalInvocationID.x; i < talliesEach; i += gl_WorkGroupSize.x)
    tally = combined(tally, tallies[gl_WorkGroupID.x * talliesEach + i]);
  tally = ofWorkgroup(tally);
  if (gl_LocalInvocationID.x == 0) totals[gl_WorkGroupID.x] = tally;
}
