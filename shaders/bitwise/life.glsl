// B3/S23 in four 3-input operations: alive when the 3x3 total is 3, or 4 with a live centre.
// Compilers fuse logic greedily, so the spelling of each line affects the speed.
Cells lifeCircuit(Cells pair1, Cells pair2, Cells pair4, Cells third1, Cells third2, Cells alive) {
  Cells low = (third1 & alive) | (third1 ^ pair1);
  Cells high = ((third2 & pair4) | pair2) ^ (~third2 & ~pair4);
  Cells fits = (pair4 | (high & low)) ^ (high | low);
  return (low | alive) & fits;
}
