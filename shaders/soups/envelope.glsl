// The envelope of settled ash is every cell that is alive at any time. These put it in SPARE.

Window envelopeOfRound(Window cells) {
  Window later = cells;
  Window envelope = runTracing(later, 2);
  // If all that is still known has period 2, the rest of the round can bring nothing new to the core.
  if (lanesWithCells((later ^ cells) & maskWithin(2)) != 0) envelope |= runTracing(later, ROUND - 2);
  return envelope;
}

// Everything must be asleep, so that the other two layers have the starts of all rounds.
void traceSleepingAsh() {
  FOR_EACH_TILE(corner) {
    Window even = windowAt(EVEN, corner), odd = windowAt(ODD, corner);
    Window envelope = Window(0);
    if (lanesWithCells(even) != 0) envelope = envelopeOfRound(even);
    if (lanesWithCells(even ^ odd) != 0) envelope |= envelopeOfRound(odd);
    replaceCore(SPARE, corner, envelope);
  }
  shareStores();
}

// Computes every tile, and adds each generation to the envelope.
void traceRound(uint from, inout uint steps) {
  FOR_EACH_TILE(corner) {
    Window cells = windowAt(from, corner);
    if (lanesWithCells(cells) != 0) {
      Window envelope = runTracing(cells, ROUND);
      replaceCore(SPARE, corner, envelope | windowAt(SPARE, corner));
    }
    replaceCore(1 - from, corner, cells);
    ++steps;
  }
  shareStores();
}
