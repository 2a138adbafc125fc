// The sparse engine's kernels share this block between visits to the host, where it is SparseControl.

layout(binding = 3) restrict coherent buffer Control {
  uint slotsInUse;
  uint requestCount;
  uint rounds;  // This counts completed steps.
  uint full;    // Once this is set, steps do nothing.
  uvec2 tileGenerations;
  uvec4 requests[];  // These are the corners of tiles to add, with room for one per slot.
};
