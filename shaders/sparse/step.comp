#version 450
// Up to kReach generations of the unbounded plane.
//
// A workgroup takes one tile of 64x64 cells, with a border of kReach cells from the eight around it: 96 rows of
// three words, one invocation per row. Wrong cells creep in from the border's outside at one cell per generation,
// so the tile itself stays right. Nothing spreads faster than that either, so a missing tile stays empty unless
// something lies within kReach of it. The workgroup ends by requesting such tiles, and grow.comp adds them
// before the next step. A step of 0 generations only makes the requests.
#extension GL_EXT_control_flow_attributes : require

#define Cells uvec3
#include "common/wide.glsl"
#include "sparse/control.glsl"
#include "sparse/pool.glsl"

const int kReach = 16, kRows = 64 + 2 * kReach;

layout(local_size_x = kRows) in;
layout(push_constant) uniform Constants {
  uint generations;
  uint startsOdd;
  uint workgroups;
};
layout(binding = 4) restrict readonly buffer Current { uvec2 current[]; };
layout(binding = 2) restrict writeonly buffer Next { uvec2 next[]; };

// These are the 3x3 tiles around this one, in reading order, and a bit for each that its cells come near.
shared uint around[9], near;

Cells fromWest(Cells row) { return (row << 1) | uvec3(0, row.xy >> 31); }
Cells fromEast(Cells row) { return (row >> 1) | uvec3(row.yz << 31, 0); }

// Either file gives stepped(), which takes the workgroup's rows one generation on.
#ifdef TABLE
#include "sparse/table.glsl"
#else
#include "sparse/life_like.glsl"
#endif

uvec4 cornerAround(uint slot, int i) { return moved(corners[slot], 64 * ivec2(i % 3 - 1, i / 3 - 1)); }

uvec2 load(uint slot, int plane, int y) { return slot == kNoSlot ? uvec2(0) : current[rowIndex(slot, plane, y)]; }

States loadWithBorder(int y) {
  int left = 3 * (1 + (y >> 6));
  States row;
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    uvec2 own = load(around[left + 1], p, y & 63);
    uint west = load(around[left], p, y & 63).y, east = load(around[left + 2], p, y & 63).x;
    row.planes[p] = (uvec3(west, own) >> kReach) | (uvec3(own, east) << kReach);
  }
  return row;
}

// Stores a row of the tile, and returns the bits of the tiles that it comes near.
uint store(uint slot, States row, int y) {
  uvec2 occupied = uvec2(0);
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    uvec2 own = (row.planes[p].xy >> kReach) | (row.planes[p].yz << kReach);
    next[rowIndex(slot, p, y)] = own;
    occupied |= own;
  }
  uint across = uint(occupied.x << kReach != 0) | uint(occupied != uvec2(0)) << 1 | uint(occupied.y >> kReach != 0) << 2;
  return (y < kReach ? across : 0) | across << 3 | (y >= 64 - kReach ? across << 6 : 0);
}

void stepTile(uint slot) {
  int lane = int(gl_LocalInvocationID.x), y = lane - kReach;
  if (lane < 9) around[lane] = findSlot(cornerAround(slot, lane));
  if (lane == 0) near = 0;
  barrier();

  States row = loadWithBorder(y);
  for (uint generation = 0; generation < generations; ++generation) row = stepped(row, lane, generation);

  uint nearRow = y >= 0 && y < 64 ? store(slot, row, y) : 0;
  if (nearRow != 0) atomicOr(near, nearRow);
  barrier();
  if (lane < 9 && ((near >> lane) & 1) != 0 && around[lane] == kNoSlot) {
    uint request = atomicAdd(requestCount, 1);
    if (request < requests.length()) requests[request] = cornerAround(slot, lane);
  }
}

// The host cannot know how many tiles there will be by now, so a workgroup may have several, or none.
void main() {
  uint slots = full != 0 ? 0 : slotsInUse;
  for (uint slot = gl_WorkGroupID.x; slot < slots; slot += workgroups) {
    stepTile(slot);
    barrier();
  }
}
