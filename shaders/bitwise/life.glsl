// B3/S23 takes four 3-input operations: a cell lives when the 3x3 total is 3, or 4 with a live centre.
Cells lifeCircuit(Cells pair1, Cells pair2, Cells pair4, Cells third1, Cells third2, Cells alive) {
  Cells low = third1 ^ (pair1 & (~alive | ~third1));
  Cells high = (~pair2 ^ (pair4 | third2)) | (pair4 & third2);
  Cells misses = ((~low & ~pair4) ^ high) | (pair4 & low);
  return ~misses & ((misses | alive) | low);
}
