#version 450
// Copies the tiles that are not empty into an empty pool, which frees the rest. A workgroup takes a tile.

#include "sparse/pool.glsl"
#include "sparse/control.glsl"

layout(local_size_x = 64) in;
layout(push_constant) uniform Constants { uint firstSlot; };
layout(binding = 2) restrict readonly buffer OldRows { uvec2 oldRows[]; };
layout(binding = 7) restrict readonly buffer OldCorners { uvec4 oldCorners[]; };
layout(binding = 4) restrict writeonly buffer Rows { uvec2 rows[]; };

shared uint anyCell, slot;

void main() {
  uint old = firstSlot + gl_WorkGroupID.x;
  int y = int(gl_LocalInvocationID.x);
  if (y == 0) anyCell = 0;
  barrier();
  for (int p = 0; p < PLANES; ++p) {
    if (oldRows[rowIndex(old, p, y)] != uvec2(0)) atomicOr(anyCell, 1);
  }
  barrier();
  if (y == 0 && anyCell != 0) {
    slot = atomicAdd(slotsInUse, 1);
    corners[slot] = oldCorners[old];
    uint probe = firstProbe(oldCorners[old]);
    while (atomicCompSwap(table[probe], kNoSlot, entryOf(oldCorners[old], slot)) != kNoSlot) probe = nextProbe(probe);
  }
  barrier();
  if (anyCell == 0) return;
  for (int p = 0; p < PLANES; ++p) rows[rowIndex(slot, p, y)] = oldRows[rowIndex(old, p, y)];
}
