#version 450
// Gives each cell around a patch the sum of its own weight and those of every STRIDE-th cell above it. An
// invocation goes down one column of cells.
#extension GL_EXT_control_flow_attributes : require

#define Cells uint
#include "bitwise/states.glsl"

layout(local_size_x = 64) in;
#include "planes/lists.glsl"
#include "planes/setup.glsl"

void main() {
  int index = invocationIndex(), x = patchLow.x - RANGE + index;
  if (index >= patchSize.x + 2 * RANGE) return;
  for (int row = 0; row < STRIDE; ++row) sums[row * sumsPitch + index] = 0;
  ivec2 above = ivec2(0);
  for (int row = 0; row < patchSize.y + 2 * RANGE; ++row) {
    int sum = above[STRIDE - 1] + stateWeights[stateIn(load(x / 32, patchLow.y - RANGE + row), x % 32)];
    sums[(STRIDE + row) * sumsPitch + index] = sum;
    above = ivec2(sum, above.x);
  }
}
