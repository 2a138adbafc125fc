#version 450
// Life on a torus: a bit for each cell, and adders for 32 at once.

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

// This is 32 numbers from 0 to 3, one in each bit position.
struct Sum { uint ones, twos; };

// This is a full adder, for all 32 positions at once.
Sum add(uint a, uint b, uint c) {
  return Sum(a ^ b ^ c, a & b | c & (a | b));
}

uint evolve(Row above, Row row, Row below) {
  Sum top = add(above.west, above.middle, above.east);
  Sum sides = add(row.west, 0, row.east);
  Sum bottom = add(below.west, below.middle, below.east);
  Sum low = add(top.ones, sides.ones, bottom.ones);
  Sum high = add(top.twos, sides.twos, bottom.twos);
  // There are 2 or 3 neighbours if just one of the twos is set.
  uint twoOrThree = (low.twos ^ high.ones) & ~high.twos;
  return twoOrThree & (low.ones | row.middle);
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
