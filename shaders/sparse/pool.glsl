// The sparse engine keeps tiles in numbered slots, and finds a corner's slot through a hash table with linear
// probing. Slots beyond those in use hold only dead cells.

const uint kNoSlot = ~0u;

// A kernel whose invocations read what others have just written defines this as `coherent`.
#ifndef SHARING
#define SHARING
#endif

layout(binding = 5) restrict SHARING buffer Corners { uvec4 corners[]; };
// An entry is kNoSlot, or a slot with 8 more bits of its corner's hash above it. Those let a search pass most entries
// without waiting for their corners. The size is a power of two, and at least four times the number of slots.
layout(binding = 6) restrict SHARING buffer Table { uint table[]; };
const uint kSlotBits = 23, kSlotMask = (1u << kSlotBits) - 1;

uint rowIndex(uint slot, int plane, int y) { return (slot * PLANES + plane) * 64 + y; }

uint hashOf(uvec4 corner) {
  uvec4 mixed = (corner >> uvec4(6, 0, 6, 0)) * uvec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  uint hash = mixed.x + mixed.y + mixed.z + mixed.w;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
  return hash ^ (hash >> 13);
}

uint firstProbe(uvec4 corner) { return hashOf(corner) & (table.length() - 1); }

uint nextProbe(uint probe) { return (probe + 1) & (table.length() - 1); }

uint entryOf(uvec4 corner, uint slot) { return hashOf(corner) >> 24 << kSlotBits | slot; }

bool isEntryOf(uvec4 corner, uint entry) {
  return entry == entryOf(corner, entry & kSlotMask) && corners[entry & kSlotMask] == corner;
}

// It reads the entry again after the loop: lavapipe 22.3 loses a value loaded inside, in lanes that leave early.
uint findSlot(uvec4 corner) {
  uint probe = firstProbe(corner);
  while (table[probe] != kNoSlot && !isEntryOf(corner, table[probe])) probe = nextProbe(probe);
  return table[probe] == kNoSlot ? kNoSlot : table[probe] & kSlotMask;
}
