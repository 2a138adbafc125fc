#version 450
// Life on a torus: a byte for each cell, in workgroups of 256.

layout(local_size_x = 32, local_size_y = 8) in;

// The host swaps these two after each pass.
layout(binding = 0, r8ui) readonly uniform uimage2D current;
layout(binding = 1, r8ui) writeonly uniform uimage2D next;
layout(push_constant) uniform Constants { ivec2 size; };

// Each edge is joined to the opposite one.
uint load(ivec2 at) {
  at += size * ivec2(lessThan(at, ivec2(0)));
  at -= size * ivec2(greaterThanEqual(at, size));
  return imageLoad(current, at).r;
}

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= size.x || at.y >= size.y) return;

  uint cell = load(at), total = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      total += load(at + ivec2(x, y));
    }
  }

  // A live cell turns 2 neighbours into 3.
  uint neighbors = total - cell;
  imageStore(next, at, uvec4((neighbors | cell) == 3));
}
