// The sparse engine keeps tiles in numbered slots, and finds a corner's slot through a hash table with linear
// probing. Slots beyond those in use hold only dead cells.

const uint kNoSlot = ~0u;

layout(binding = 5) restrict coherent buffer Corners { uvec4 corners[]; };
// An entry is a slot, or kNoSlot. The size is a power of two, and at least twice the number of slots.
layout(binding = 6) restrict coherent buffer Table { uint table[]; };

uint rowIndex(uint slot, int plane, int y) { return (slot * PLANES + plane) * 64 + y; }

uint firstProbe(uvec4 corner) {
  uvec4 mixed = (corner >> uvec4(6, 0, 6, 0)) * uvec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  uint hash = mixed.x + mixed.y + mixed.z + mixed.w;
  hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
  return (hash ^ (hash >> 13)) & (table.length() - 1);
}

uint nextProbe(uint probe) { return (probe + 1) & (table.length() - 1); }

// It reads the slot again after the loop: lavapipe 22.3 loses a value loaded inside, in lanes that leave early.
uint findSlot(uvec4 corner) {
  uint probe = firstProbe(corner);
  while (table[probe] != kNoSlot && corners[table[probe]] != corner) probe = nextProbe(probe);
  return table[probe];
}
