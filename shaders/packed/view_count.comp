#version 450
// This replaces tiles/view_count.comp for the packed engine, from level 2 up. It counts bits where they lie, without
// putting them in order, so a huge grid takes no longer than reading it. An invocation takes a square of up to 64 cells
// per side.

#include "packed/blocks.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Constants {
  // Cells are counted from the buffer's top left.
  ivec2 low, end;     // These bound the cells to count.
  ivec2 firstSquare;  // This is the first square's corner.
  ivec2 firstTexel;   // This texel holds the first square.
  ivec2 texelEnd;     // This cell follows the first texel.
  int sideShift, texelShift;
  uint columns, viewWidth;
};
layout(binding = 2) restrict buffer Texels { uint texels[]; };
layout(binding = 4) restrict readonly buffer Blocks { uvec4 blocks[]; };

void main() {
  ivec2 corner = firstSquare + (ivec2(gl_GlobalInvocationID.xy) << sideShift);
  ivec2 from = max(corner, low), to = min(corner + (1 << sideShift), end);
  if (from.x >= to.x) return;

  int column = from.x / kBlockCells, left = column * kBlockCells;
  uvec4 mask = cellsBefore(to.x - left) & ~cellsBefore(from.x - left);
  ivec4 count = ivec4(0);
  for (int y = from.y; y < to.y; ++y) {
    uvec4 cells = uvec4(0);
    for (int p = 0; p < PLANES; ++p) cells |= blocks[blockIndex(column, y, p, columns)];
    count += bitCount(cells & mask);
  }
  ivec2 texel = firstTexel + 1 + ((corner - texelEnd) >> texelShift);
  int total = count.x + count.y + count.z + count.w;
  if (total > 0) atomicAdd(texels[texel.y * viewWidth + texel.x], total);
}
