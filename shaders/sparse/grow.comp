#version 450
// Adds the requested tiles, each once however many asked for it. If they might not fit, it stops all
// further steps instead, and the host finds a whole generation. One workgroup does it all.

#include "common/wide.glsl"
#include "sparse/control.glsl"
#include "sparse/pool.glsl"

layout(local_size_x_id = 0) in;
layout(push_constant) uniform Constants {
  uint generations;  // The step before ran this many.
  uint afterStep;    // If this is 0, the host made the requests.
};

// A request holds a table entry with this bit until it has a slot. Its corner is readable at once, unlike a new slot's.
const uint kClaim = 1u << 31;

// Returns the probe at which this request claimed an entry, or kNoSlot if the tile exists or another request has it.
uint claim(uint request) {
  uvec4 corner = requests[request];
  for (uint probe = firstProbe(corner);; probe = nextProbe(probe)) {
    uint entry = atomicCompSwap(table[probe], kNoSlot, kClaim | request);
    if (entry == kNoSlot) return probe;
    if ((entry >= kClaim ? requests[entry - kClaim] : corners[entry]) == corner) return kNoSlot;
  }
}

void synchronize() {
  memoryBarrierBuffer();
  barrier();
}

void main() {
  bool stopped = full != 0, leader = gl_LocalInvocationID.x == 0;
  uint stepped = slotsInUse, count = requestCount;
  bool fits = count <= corners.length() - stepped;
  synchronize();
  if (stopped) return;

  for (uint first = 0; fits && first < count; first += gl_WorkGroupSize.x) {
    uint request = first + gl_LocalInvocationID.x;
    uint probe = request < count ? claim(request) : kNoSlot;
    synchronize();
    if (probe != kNoSlot) {
      uint slot = atomicAdd(slotsInUse, 1);
      corners[slot] = requests[request];
      table[probe] = slot;
    }
    synchronize();
  }

  if (!leader) return;
  rounds += afterStep;
  tileGenerations = wideAdd(tileGenerations, uvec2(stepped * generations, 0));
  full = uint(!fits);
  if (fits) requestCount = 0;
}
