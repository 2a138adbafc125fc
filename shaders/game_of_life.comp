#version 450
// One generation, with an invocation for each cell. It reads the image
// `current` and writes `next`; then the host swaps them. The three
// variants give the same cells, and differ only in how they branch.
#extension GL_EXT_control_flow_attributes : require

#include "cell/setup.glsl"
#include "cell/neighbors.glsl"
#include "cell/busywork.glsl"

// kept() is always 0, which the compiler cannot know, so it has to do
// the busywork.
void store(ivec2 at, uint cell, bool lives, uint busywork) {
  uint byte = lives ? kAlive : aged(cell);
  imageStore(next, at, uvec4(byte ^ kept(busywork)));
}

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  uint block = readBlock(at);  // Each cell of the 3x3 block is a bit.
  if (any(greaterThanEqual(at, gridSize))) return;
  uint cell = readCell(at);

  if (kVariant == kDivergent) {
    // Lanes that disagree take turns. Without dont_flatten and a store
    // in each arm, the compiler would make this the branchless variant.
    [[dont_flatten]] if (cell == kAlive) {
      store(at, cell, survives(block), liveWork(block));
    } else {
      store(at, cell, isBorn(block, cell), deadWork(block));
    }
  } else if (kVariant == kBranchless) {
    // Every lane computes both arms, and picks one.
    bool alive = cell == kAlive;
    bool lives = mix(isBorn(block, cell), survives(block), alive);
    store(at, cell, lives, mix(deadWork(block), liveWork(block), alive));
  } else {
    // This variant has as many branches as the divergent one, but the
    // lanes of a workgroup always agree.
    bool lives = mix(isBorn(block, cell), survives(block), cell == kAlive);
    [[dont_flatten]] if (inOddWorkgroup()) {
      store(at, cell, lives, liveWork(block));
    } else {
      store(at, cell, lives, deadWork(block));
    }
  }
}
