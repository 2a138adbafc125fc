// What the sparse engine's kernels tell each other between visits to the host: SparseControl on the host.

layout(binding = 3) restrict coherent buffer Control {
  uint slotsInUse;
  uint requestCount;
  uint rounds;  // completed steps
  uint full;    // once it is set, steps do nothing
  uvec2 tileGenerations;
  uvec4 requests[];  // corners of tiles to add; there is room for as many as there are slots
};
