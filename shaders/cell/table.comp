#version 450
// The twin of game_of_life.comp for a rule table. Each cell walks down the rule's tree, one neighbour at a time.
#extension GL_EXT_control_flow_attributes : require

#include "cell/setup.glsl"
#include "cell/neighbors.glsl"
#include "table/tree.glsl"

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, gridSize))) return;
  uint entry = kRoot;
  [[unroll]] for (int i = 0; i < kInputs.length(); ++i) entry = tree[entry + readAcrossEdges(at + blockOffset(kInputs[i]))];
  imageStore(next, at, uvec4(entry));
}
