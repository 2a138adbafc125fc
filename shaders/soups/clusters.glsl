// Cuts settled ash into clusters, for the host to split and name. A cluster is the live cells of one piece of the envelope.

Window widened(Window cells) { return westOf(cells) | cells | eastOf(cells); }

// Adds the cells that could share a neighbour with these: the 5 x 5 square around each, less its corners.
Window withinReach(Window cells) {
  Window three = widened(cells), five = widened(three);
  Window outer = ACROSS_CORNERS != 0 ? five : three;
  Window above = fromAbove(Window(outer.xy | five.zw, outer.zw)), below = fromBelow(Window(outer.xy, five.xy | outer.zw));
  return five | five.zwxy | above | below;
}

// Each lane gives one row. Returns false if the report is full.
bool addCluster(uint row, uint height) {
  if (soup.reportLength + 1 + height > LONGEST_REPORT) return false;
  if (LANE == 0) SLOT.report[soup.reportLength] = height;
  if (LANE < height) SLOT.report[soup.reportLength + 1 + LANE] = row;
  soup.reportLength += 1 + height;
  return true;
}

// Takes the piece that holds this cell out of the envelope. Returns false if it is too large.
bool takeCluster(ivec2 cell) {
  ivec2 corner = cornerNear(cell - ivec2(31, 26));
  Words words = wordsAt(SPARE, corner);
  Window envelope = windowOf(words, corner);
  Window piece = maskOf(Box(cell - corner, cell - corner + 1)), before;
  do {
    before = piece;
    piece = withinReach(piece) & envelope;
  } while (lanesWithCells(piece ^ before) != 0);
  if (lanesWithCells(piece & ~maskOf(Box(2, 2, 62, 62))) != 0) return false;
  toggle(SPARE, corner, words, piece);
  shareStores();

  Window cells = piece & windowAt(EVEN, corner);
  Box bounds = boundsOf(cells);
  return all(lessThanEqual(sizeOf(bounds), ivec2(LANES))) && addCluster(rowOf(cells, bounds), uint(sizeOf(bounds).y));
}

// Writes the report from the envelope in SPARE, and returns whether it could.
bool listClusters() {
  FOR_EACH_TILE(corner) {
    while (true) {
      Window rest = windowAt(SPARE, corner) & maskOf(CORE);
      uint lanes = lanesWithCells(rest);
      if (lanes == 0) break;
      if (!takeCluster(corner + firstCellOf(rest, lanes))) return false;
    }
  }
  for (uint ship = 0; ship < soup.shipCount; ++ship) {
    if (!addCluster(SLOT.shipRows[ship][LANE], uint(sizeOf(SLOT.ships[ship].bounds).y))) return false;
  }
  shareStores();
  return true;
}
