#version 450
// Joins the sides of a torus whose width is no multiple of a block: copies the cells along each side into
// the margin beyond the other. An invocation copies one cell.

#include "packed/blocks.glsl"

layout(local_size_x = 128) in;
layout(push_constant) uniform Constants {
  int left, width;  // These place the grid within the buffer.
  int margin;
  uint columns, firstRow, endRow;
};
layout(binding = 4) buffer Words { uint words[]; };

void main() {
  int index = int(gl_GlobalInvocationID.x) % (2 * margin), y = int(firstRow + gl_GlobalInvocationID.x / (2 * margin));
  if (y >= endRow) return;
  int x = index < margin ? -1 - index : width + index - margin;
  ivec2 to = ivec2(left + x, y), from = ivec2(left + (x + margin * width) % width, y);
  for (int p = 0; p < PLANES; ++p) {
    bool wanted = (words[wordIndex(from, p, columns)] & bitInWord(from.x)) != 0;
    bool present = (words[wordIndex(to, p, columns)] & bitInWord(to.x)) != 0;
    if (wanted != present) atomicXor(words[wordIndex(to, p, columns)], bitInWord(to.x));
  }
}
