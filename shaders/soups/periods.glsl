// Finds the period of ash that never sleeps, whatever the rule's oscillators are. Now and then a pass is marked. If the same
// windows are awake in a later pass, the arena is copied to SPARE, and it is compared with that snapshot each time they
// are awake again. Chaos hardly ever wakes the same windows, so it pays for neither.

void setMark(Mark mark) {
  shareStores();
  if (LANE == 0) SLOT.mark = mark;
  shareStores();
}

void forgetSnapshot() {
  if (LANE == 0) SLOT.mark.hasSnapshot = false;
}

void takeSnapshot() {
  FOR_EACH_TILE(corner) replaceCore(SPARE, corner, windowAt(EVEN, corner));
}

bool matchesSnapshot() {
  FOR_EACH_TILE(corner) {
    if (lanesWithCells(windowAt(EVEN, corner) ^ windowAt(SPARE, corner)) != 0) return false;
  }
  return true;
}

// Call this after each leg. It returns a number of passes after which the arena is known to repeat, or 0. SPARE then
// holds its cells, unless it is asleep.
int passesInPeriod() {
  if (allAsleep()) return 1;
  Mark mark = SLOT.mark;
  int age = soup.pass - mark.pass;
  // It does not matter which lane has which window.
  uint signature = xorOfLanes(awake * awake);
  bool looksTheSame = signature == mark.signature, needsSnapshot = looksTheSame && !mark.hasSnapshot;
  if (needsSnapshot) {
    takeSnapshot();
  } else if (looksTheSame && matchesSnapshot()) {
    return age;
  }
  // A young soup is marked more often, since it may be waiting only for a short period to be found.
  if (needsSnapshot || age >= min(16 + soup.pass / 2, LONGEST_PERIOD / (LEG * PASS) * LEG))
    setMark(Mark(soup.pass, signature, needsSnapshot));
  return 0;
}
