#version 450
// Fills the margins with copies of the cells across the grid's edges. An invocation takes one word. It may share
// that with cells of the grid, which others are reading, but it leaves those as they are.
#extension GL_EXT_control_flow_attributes : require

#define Cells uint
#include "bitwise/states.glsl"
#include "common/topology.glsl"

layout(local_size_x = 64) in;
#define WRITES_CURRENT
#include "planes/setup.glsl"

ivec2 sourceOf(int x, int y) {
  ivec2 at = ivec2(x, y) - gridLow;
  resolve(Grid(edges, gridSize, gridShift), at);
  return at + gridLow;
}

States copied(int column, int y) {
  ivec2 first = sourceOf(32 * column, y);
  States word = load(first.x / 32, first.y);
  // Most words are a run of cells that lie side by side in the grid too.
  if (edges == kTorus && sourceOf(32 * column + 31, y) == first + ivec2(31, 0)) {
    States after = load(first.x / 32 + 1, first.y);
    int shift = first.x % 32;
    [[unroll]] for (int p = 0; p < PLANES; ++p) word.planes[p] = (word.planes[p] >> shift) | (after.planes[p] << 1 << (31 - shift));
    return word;
  }
  [[unroll]] for (int p = 0; p < PLANES; ++p) word.planes[p] = 0;
  [[dont_unroll]] for (int x = 0; x < 32; ++x) {
    ivec2 source = sourceOf(32 * column + x, y);
    States from = load(source.x / 32, source.y);
    [[unroll]] for (int p = 0; p < PLANES; ++p) word.planes[p] |= ((from.planes[p] >> (source.x % 32)) & 1) << x;
  }
  return word;
}

void main() {
  // The whole rows above and below the grid come first, and then both ends of each of its own rows.
  int index = invocationIndex(), outside = 2 * gridLow.y * pitch, skipped = gridColumns() - 2;
  int column = index % pitch, y = index / pitch;
  if (index >= outside) {
    column = (index - outside) % (pitch - skipped);
    if (column > firstColumn()) column += skipped;
    y = gridLow.y + (index - outside) / (pitch - skipped);
    if (y >= gridLow.y + gridSize.y) return;
  } else if (y >= gridLow.y) {
    y += gridSize.y;
  }
  States word = copied(column, y);
  [[unroll]] for (int p = 0; p < PLANES; ++p) current[wordIndex(column, y, p)] = word.planes[p];
}
