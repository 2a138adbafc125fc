// A range rule as data, and the sums that column_sums.comp hands to taps.comp.

// The patch has RANGE more columns on either side, RANGE more rows below, and RANGE + STRIDE more above.
layout(binding = 6) restrict buffer Sums { int sums[]; };

// Lists 0 and 1 are the taps of even and odd cells. A tap is an offset in `sums` and a weight. Lists 2 to 5 are
// the edges of the sums for birth and for survival, in even and then odd generations.
layout(binding = 7) restrict readonly buffer Lists {
  int stateWeights[256];
  int listStarts[7];
  int items[];
};
