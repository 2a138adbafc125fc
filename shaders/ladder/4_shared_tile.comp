#version 450
// Life on a torus: a byte for each cell, read through a shared tile.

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

// The tile holds the workgroup's part of the grid, and a border.
const ivec2 kPart = ivec2(gl_WorkGroupSize.xy);
const ivec2 kBorder = ivec2(1);
const ivec2 kTile = kPart + 2 * kBorder;
const int kThreads = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y);
shared uint tile[kTile.y][kTile.x];

void loadTile(ivec2 corner) {
  int thread = int(gl_LocalInvocationIndex);
  for (int i = thread; i < kTile.x * kTile.y; i += kThreads) {
    ivec2 place = ivec2(i % kTile.x, i / kTile.x);
    ivec2 at = min(corner + place, size + kBorder - 1);
    tile[place.y][place.x] = load(at);
  }
  // No thread may read the tile until all have filled it.
  barrier();
}

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * kPart - kBorder;
  loadTile(corner);
  ivec2 place = ivec2(gl_LocalInvocationID.xy) + kBorder;
  ivec2 at = corner + place;
  if (at.x >= size.x || at.y >= size.y) return;

  uint cell = tile[place.y][place.x], total = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      total += tile[place.y + y][place.x + x];
    }
  }

  // A live cell turns 2 neighbours into 3.
  uint neighbors = total - cell;
  imageStore(next, at, uvec4((neighbors | cell) == 3));
}
