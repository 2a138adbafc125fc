// Cuts settled ash into clusters, for the host to split and name. A cluster is the live cells of one piece of the envelope.

Window widened(Window cells) { return westOf(cells) | cells | eastOf(cells); }

// Adds the cells that could share a neighbour with these: the 5 x 5 square around each, less its corners.
Window withinReach(Window cells) {
  Window three = widened(cells), five = widened(three);
  Window outer = ACROSS_CORNERS != 0 ? five : three;
  Window above = fromAbove(Window(outer.xy | five.zw, outer.zw)), below = fromBelow(Window(outer.xy, five.xy | outer.zw));
  return five | five.zwxy | above | below;
}

// Each lane gives one row. kernel_layout.hpp describes the format. Returns false if the report is full.
bool addCluster(uint row, uint height) {
  if (soup.reportLength + 1 + height > LONGEST_REPORT) return false;
  uvec2 rows = orOfLanes(uvec2(row << (SMALL_WIDTH * LANE % 32), row));
  bool small = height <= 31 / SMALL_WIDTH && rows.y >> SMALL_WIDTH == 0;
  if (LANE == 0) SLOT.report[soup.reportLength] = small ? 1u << 31 | rows.x : height;
  if (LANE < height && !small) SLOT.report[soup.reportLength + 1 + LANE] = row;
  soup.reportLength += small ? 1 : 1 + height;
  return true;
}

// Returns the piece of the envelope that holds the first of these cells, which are in those lanes.
Window pieceFrom(Window cells, uint lanes, Window envelope) {
  Window lowest = cells & -cells, before;
  Window piece = cells.x != 0 ? Window(lowest.x, 0, 0, 0) : cells.y != 0 ? Window(0, lowest.y, 0, 0)
               : cells.z != 0 ? Window(0, 0, lowest.z, 0) : Window(0, 0, 0, lowest.w);
  if (int(LANE) != findLSB(lanes)) piece = Window(0);
  do {
    before = piece;
    piece = withinReach(piece) & envelope;
  } while (lanesWithCells(piece ^ before) != 0);
  return piece;
}

// Reports the pieces of the envelope that have a cell in `wanted`, and takes them out of it. It stops at one that reaches the
// window's edge, and then leaves the cells that are still wanted. Returns false if a cluster cannot be reported.
bool takeClusters(ivec2 corner, inout Window wanted) {
  Window envelope = windowAt(SPARE, corner), alive = windowAt(EVEN, corner);
  wanted &= envelope;
  bool fits = true;
  for (uint lanes = lanesWithCells(wanted); lanes != 0 && fits;) {
    Window piece = pieceFrom(wanted, lanes, envelope);
    lanes = 0;
    if (lanesWithCells(piece & ~maskWithin(2)) == 0) {
      Box bounds = boundsOf(piece & alive);
      uint row = rowOf(piece & alive, bounds);
      fits = longerSideOf(bounds) <= LANES && addCluster(row, uint(sizeOf(bounds).y));
      envelope &= ~piece;
      wanted &= ~piece;
      lanes = lanesWithCells(wanted);
    }
  }
  toggle(SPARE, corner, envelope ^ windowAt(SPARE, corner));
  return fits;
}

// Writes the report from the envelope in SPARE, and returns whether it could.
bool listClusters() {
  // A piece that reaches the edge of a tile gets a window of its own, and then the tile is taken up again.
  ivec2 tile = firstTile(), corner = tile;
  Window wanted = maskWithin(ROUND);
  for (bool inTile = true; isTile(tile);) {
    bool fits = takeClusters(corner, wanted);
    uint left = lanesWithCells(wanted);
    if (!fits || (left != 0 && !inTile)) return false;
    if (left != 0) {
      ivec2 cell = corner + firstCellOf(wanted, left);
      corner = cornerNear(cell - ivec2(31, 26));
      wanted = maskOf(Box(cell - corner, cell - corner + 1));
    } else {
      if (inTile) tile = tileAfter(tile);
      corner = tile;
      wanted = maskWithin(ROUND);
    }
    inTile = left == 0;
  }
  for (uint ship = 0; ship < soup.shipCount; ++ship) {
    if (!addCluster(SLOT.shipRows[ship][LANE], uint(sizeOf(SLOT.ships[ship].bounds).y))) return false;
  }
  shareStores();
  return true;
}
