#version 450
// Life on a torus: a bit for each cell, and a thread for 32.

layout(local_size_x = 32, local_size_y = 8) in;

// The host swaps these two after each pass.
// Bit 0 of a word is its leftmost cell, and `size` counts words.
layout(binding = 2) readonly buffer Current { uint current[]; };
layout(binding = 3) writeonly buffer Next { uint next[]; };
layout(push_constant) uniform Constants { ivec2 size; };

// Each edge is joined to the opposite one.
uint load(ivec2 at) {
  at += size * ivec2(lessThan(at, ivec2(0)));
  at -= size * ivec2(greaterThanEqual(at, size));
  return current[at.y * size.x + at.x];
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

// Each bit of these words is beside the same bit of `middle`.
struct Row { uint west, middle, east; };

Row rowAt(ivec2 place) {
  uint left = tile[place.y][max(place.x - 1, 0)];
  uint word = tile[place.y][place.x];
  uint right = tile[place.y][min(place.x + 1, kTile.x - 1)];
  return Row(word << 1 | left >> 31, word, word >> 1 | right << 31);
}

uint countAt(Row row, int bit) {
  return (row.west >> bit & 1) + (row.middle >> bit & 1) +
         (row.east >> bit & 1);
}

uint evolve(Row above, Row row, Row below) {
  uint word = 0;
  for (int bit = 0; bit < 32; ++bit) {
    uint cell = row.middle >> bit & 1;
    uint total = countAt(above, bit) + countAt(row, bit) +
                 countAt(below, bit);
    // A live cell turns 2 neighbours into 3.
    uint neighbors = total - cell;
    word |= uint((neighbors | cell) == 3) << bit;
  }
  return word;
}

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * kPart - kBorder;
  loadTile(corner);
  ivec2 place = ivec2(gl_LocalInvocationID.xy) + kBorder;
  ivec2 at = corner + place;
  if (at.x >= size.x || at.y >= size.y) return;

  const ivec2 down = ivec2(0, 1);
  next[at.y * size.x + at.x] =
      evolve(rowAt(place - down), rowAt(place), rowAt(place + down));
}
