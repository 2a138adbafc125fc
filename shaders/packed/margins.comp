#version 450
// Joins a grid's edges: fills two opposite margins of one band with copies of the cells that they stand for, as far as
// those lie in another band, or the same. An invocation copies one cell.

#include "common/topology.glsl"
#include "packed/blocks.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(push_constant) uniform Constants {
  // These place the grid within the target's buffer and the source's.
  ivec2 gridLow, sourceGridLow;
  ivec2 gridSize, gridShift;
  // The two margins are a rectangle of the target's buffer, less a gap that begins at gapLow.
  ivec2 low, end, gapLow, gap;
  int firstSourceRow, endSourceRow;  // The source holds these rows of the grid.
  uint edges;
  uint columns;
};
layout(binding = 2) readonly buffer Source { uint source[]; };
layout(binding = 4) buffer Words { uint words[]; };

void main() {
  ivec2 to = low + ivec2(gl_GlobalInvocationID.xy);
  to += gap * ivec2(greaterThanEqual(to, gapLow));
  ivec2 from = to - gridLow;
  resolve(Grid(edges, gridSize, gridShift), from);
  if (to.x >= end.x || to.y >= end.y || from.y < firstSourceRow || from.y >= endSourceRow) return;
  from += sourceGridLow;
  for (int p = 0; p < PLANES; ++p) {
    bool wanted = (source[wordIndex(from, p, columns)] & bitInWord(from.x)) != 0;
    bool present = (words[wordIndex(to, p, columns)] & bitInWord(to.x)) != 0;
    if (wanted != present) atomicXor(words[wordIndex(to, p, columns)], bitInWord(to.x));
  }
}
