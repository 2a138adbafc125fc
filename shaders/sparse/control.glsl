// What the sparse engine's kernels tell each other between visits to the host: SparseControl on the host.

// Workgroups come in rows of this many, since a dispatch may be no wider than 65535.
const uint kGroupsAcross = 32768;

layout(binding = 3) restrict coherent buffer Control {
  uvec3 groups;  // of the next step: none once the pool is full
  uint slotsInUse;
  uint requestCount;
  uint rounds;  // completed steps
  uvec2 tileGenerations;
  uvec4 requests[];  // corners of tiles to add; there is room for as many as there are slots
};

uint slotOfWorkgroup() { return gl_WorkGroupID.y * kGroupsAcross + gl_WorkGroupID.x; }
