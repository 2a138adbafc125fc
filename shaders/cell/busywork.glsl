// The lab's branch cost: `branchCost` rounds of arithmetic in each arm. The two cost the same, but differ in
// their operations, so the compiler cannot merge them. Each round needs the last, so it cannot skip any.

uint liveWork(uint v) {
  if (!kHasBusywork) return v;
  for (uint round = 0; round < branchCost; ++round) {
    v = (v ^ (v >> 15)) * 0x2c1b3c6du;
    v = (v ^ (v >> 12)) * 0x297a2d39u;
  }
  return v;
}

uint deadWork(uint v) {
  if (!kHasBusywork) return v;
  for (uint round = 0; round < branchCost; ++round) {
    v *= 0x7feb352du;
    v = (v ^ (v >> 13)) * 0x846ca68bu;
    v ^= v >> 16;
  }
  return v;
}

uint kept(uint busywork) { return kHasBusywork ? busywork & zero : 0; }
