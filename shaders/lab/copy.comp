#version 450
// Copies a buffer, to measure how fast the device's memory can be read and written.

layout(local_size_x = 128) in;

layout(binding = 2) restrict readonly buffer Source { uvec4 source[]; };
layout(binding = 3) restrict writeonly buffer Target { uvec4 target[]; };

const uint kPerThread = 4, kGroupsPerRow = 128;

void main() {
  uint group = gl_WorkGroupID.y * kGroupsPerRow + gl_WorkGroupID.x;
  uint first = group * kPerThread * gl_WorkGroupSize.x + gl_LocalInvocationID.x;
  for (uint i = 0; i < kPerThread; ++i) target[first + i * gl_WorkGroupSize.x] = source[first + i * gl_WorkGroupSize.x];
}
