#version 450
// Life on a torus: a thread and a byte for each cell, and plain ifs.

layout(local_size_x = 4, local_size_y = 4) in;

// The host swaps these two after each pass.
layout(binding = 0, r8ui) readonly uniform uimage2D current;
layout(binding = 1, r8ui) writeonly uniform uimage2D next;
layout(push_constant) uniform Constants { ivec2 size; };

// Each edge is joined to the opposite one.
uint load(ivec2 at) {
  if (at.x < 0) at.x += size.x;
  if (at.y < 0) at.y += size.y;
  if (at.x >= size.x) at.x -= size.x;
  if (at.y >= size.y) at.y -= size.y;
  return imageLoad(current, at).r;
}

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (at.x >= size.x || at.y >= size.y) return;

  uint cell = load(at), neighbors = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      if (x == 0 && y == 0) continue;
      if (load(at + ivec2(x, y)) == 1) ++neighbors;
    }
  }

  if (cell == 1) {
    if (neighbors == 2 || neighbors == 3) {
      imageStore(next, at, uvec4(1));
    } else {
      imageStore(next, at, uvec4(0));
    }
  } else if (neighbors == 3) {
    imageStore(next, at, uvec4(1));
  } else {
    imageStore(next, at, uvec4(0));
  }
}
