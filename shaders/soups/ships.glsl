// A ship in open space is lifted out of the arena, and then costs nothing and cannot reach the edge. It is put back as soon
// as anything could touch it. No ship is built in: any small pattern counts that has the same shape, in another place,
// after some passes alone.

const int NEVER = 1 << 30;
// No cell can affect another from farther than this within a pass.
const int INFLUENCE = PASS + 2;
// A ship is lifted only if it is this far from all other cells. It and that margin fit in a window.
const int CLEARANCE = 18, LARGEST_SHIP = 63 - 2 * CLEARANCE, LARGEST_TRACK = 63 - 2 * INFLUENCE;
// Most ships are no larger than this, while most chaos is larger.
const int SMALL_SHIP = 7;
// Every period up to MOST_SHIP_PASSES divides this. So velocities are whole numbers, and equal ones cancel exactly.
const int VELOCITY_PASSES = 720720;

// This is exact for a ship whose period is one pass, and otherwise may be half a cell out.
ivec2 travelOf(ivec2 velocity, int passes) { return ivec2(round(vec2(velocity) * (float(passes) / VELOCITY_PASSES))); }

// Returns a pass, counted from now, that is no later than the first in which the moving box comes near the other.
int firstMeeting(Box moving, ivec2 velocity, Box standing) {
  Box near = grown(standing, 3);
  // A speed of 0 is replaced by a tiny one, which avoids dividing by zero and gives the same answer.
  vec2 speed = mix(vec2(velocity) / VELOCITY_PASSES, vec2(1e-9), equal(velocity, ivec2(0)));
  vec2 a = vec2(near.xy - moving.zw) / speed, b = vec2(near.zw - moving.xy) / speed;
  float enters = max(max(min(a.x, b.x), min(a.y, b.y)), 0.0), leaves = min(max(a.x, b.x), max(a.y, b.y));
  return enters <= leaves && enters < 5e8 ? int(enters) : NEVER;
}

Box trackOf(uint ship) {
  return movedBy(SLOT.ships[ship].track, travelOf(SLOT.ships[ship].velocity, soup.pass - SLOT.ships[ship].liftedAt));
}

// Returns the pass in which this ship may first meet one that is already lifted.
int dueOf(Box track, ivec2 velocity) {
  int soonest = NEVER;
  for (uint other = LANE; other < soup.shipCount; other += LANES)
    soonest = min(soonest, firstMeeting(track, velocity - SLOT.ships[other].velocity, trackOf(other)));
  soonest = leastOfLanes(ivec4(soonest)).x;
  return soonest == NEVER ? NEVER : soup.pass + soonest;
}

// Runs a small pattern alone for a pass, with one of its rows in each lane, and keeps the box of all those generations in
// SLOT.tracks. Returns the pattern's new size, which is 0 if it has died.
ivec2 runAlone(inout uint row, inout ivec2 corner, int pass) {
  corner -= CLEARANCE;
  Window cells = windowOfRows(row, ivec2(CLEARANCE));
  Box track = movedBy(boundsOf(runTracing(cells, PASS)), corner);
  if (LANE == 0) SLOT.tracks[pass] = track;
  if (lanesWithCells(cells) == 0) return ivec2(0);
  Box bounds = boundsOf(cells);
  row = rowOf(cells, bounds);
  corner += bounds.xy;
  return sizeOf(bounds);
}

// The place after the last ship holds a pattern that may be one. Keeping it there spares the registers of small GPUs.
#define CANDIDATE SLOT.ships[soup.shipCount]
#define CANDIDATE_ROW SLOT.shipRows[soup.shipCount][LANE]

// Runs the candidate until it has its shape again, and returns that number of passes, or 0. It gets more than one only while
// its sides are at most `largestSlowShip`. `shift` gets the distance that it has moved.
int findPeriod(int largestSlowShip, out ivec2 shift) {
  uint row = CANDIDATE_ROW;
  shift = ivec2(0);
  for (int pass = 0; pass < MOST_SHIP_PASSES; ++pass) {
    ivec2 size = runAlone(row, shift, pass);
    if (size.x == 0 || max(size.x, size.y) > LARGEST_SHIP) break;
    if (lanesWhere(row != CANDIDATE_ROW) == 0) return pass + 1;
    if (max(size.x, size.y) > largestSlowShip) break;
  }
  return 0;
}

// Fills in the rest of the candidate from its bounds and rows. Returns false if it is no ship, or cannot be lifted yet.
bool findMotion(int largestSlowShip) {
  ivec2 shift;
  int period = findPeriod(largestSlowShip, shift);
  if (period == 0 || shift == ivec2(0)) return false;
  shareStores();
  ivec2 velocity = shift * (VELOCITY_PASSES / period);
  int ownPass = min(int(LANE), period - 1);
  const ivec4 FLIP = ivec4(1, 1, -1, -1);
  Box track = FLIP * leastOfLanes(FLIP * movedBy(SLOT.tracks[ownPass], -travelOf(velocity, ownPass)));
  track = grown(movedBy(track, CANDIDATE.bounds.xy), period > 1 ? 1 : 0);
  int due = dueOf(track, velocity);
  if (LANE == 0) {
    CANDIDATE.track = track;
    CANDIDATE.velocity = velocity;
    CANDIDATE.period = period;
    CANDIDATE.liftedAt = soup.pass;
    CANDIDATE.due = due;
  }
  return longerSideOf(track) <= LARGEST_TRACK && due >= soup.pass + 4;
}

// Grows a box from the cell until it has open space around it. Returns false if it becomes too large.
bool isolate(ivec2 cell, int clearance, int largest, out ivec2 corner, out Window cells, out Box bounds) {
  Box box = Box(cell, cell + 1);
  while (longerSideOf(box) <= largest) {
    corner = cornerNear(box.xy - CLEARANCE);
    cells = windowAt(EVEN, corner) & maskOf(grown(movedBy(box, -corner), clearance));
    bounds = boundsOf(cells);
    if (movedBy(bounds, corner) == box) return true;
    box = movedBy(bounds, corner);
  }
  return false;
}

// Takes a ship's cells out of the arena, or puts them in.
void toggleShip(uint row, Box bounds) {
  forgetSnapshot();
  ivec2 corner = cornerNear(bounds.xy);
  toggle(EVEN, corner, windowOfRows(row, bounds.xy - corner));
  wakeAround(bounds);
}

// A convoy may be too large to lift as one. Near the edge its ships are lifted one by one, however near each other,
// and unless all of them go, those that did are put back.
bool isNearEdge() { return !holds(grown(INTERIOR, -100), extent); }

// Ships that are large, or fly side by side, or have a long period, are costly to tell from chaos. So these are looked for
// less often.
bool liftsThoroughly() { return isNearEdge() || soup.pass % 32 == 0; }
int largestSlowShipNow() { return isNearEdge() || soup.pass % 128 == 0 ? LARGEST_SHIP : soup.pass % 16 == 0 ? SMALL_SHIP : 0; }

// Returns whether there was a ship to lift.
bool liftShipFrom(ivec2 window) {
  // The cells of ash are mostly the same after a round, and a ship's are not.
  Window moving = windowAt(EVEN, window) & ~windowAt(ODD, window) & maskWithin(ROUND);
  uint lanes = lanesWithCells(moving);
  if (lanes == 0 || soup.shipCount == MOST_SHIPS) return false;
  ivec2 corner;
  Window cells;
  Box bounds;
  int clearance = isNearEdge() ? 8 : CLEARANCE, largestShip = liftsThoroughly() ? LARGEST_SHIP : SMALL_SHIP;
  if (!isolate(window + firstCellOf(moving, lanes), clearance, largestShip, corner, cells, bounds)) return false;

  CANDIDATE_ROW = rowOf(cells, bounds);
  if (LANE == 0) CANDIDATE.bounds = movedBy(bounds, corner);
  if (!findMotion(largestSlowShipNow())) return false;
  toggleShip(CANDIDATE_ROW, CANDIDATE.bounds);
  ++soup.shipCount;
  return true;
}

void liftShips() {
  for (uint lanes = lanesWhere((awake & (liftsThoroughly() ? ~0u : CALM)) != 0); lanes != 0;) {
    bool lifted = liftShipFrom(cornerOf(fromLane(awake, uint(findLSB(lanes)))));
    if (!(lifted && isNearEdge())) lanes &= lanes - 1;
  }
}

// Returns false if the ship is outside the arena.
bool putBack(uint index) {
  Ship ship = SLOT.ships[index];
  uint row = SLOT.shipRows[index][LANE];
  int age = soup.pass - ship.liftedAt;
  ivec2 corner = ship.bounds.xy + age / ship.period * (ship.velocity / (VELOCITY_PASSES / ship.period));
  ivec2 size = sizeOf(ship.bounds);
  for (int pass = 0; pass < age % ship.period; ++pass) size = runAlone(row, corner, pass);
  Box bounds = Box(corner, corner + size);
  if (!holds(INTERIOR, grown(bounds, ROUND))) return false;
  toggleShip(row, bounds);

  --soup.shipCount;
  SLOT.shipRows[index][LANE] = SLOT.shipRows[soup.shipCount][LANE];
  if (LANE == 0) SLOT.ships[index] = SLOT.ships[soup.shipCount];
  shareStores();
  return true;
}

// Returns a ship that something could touch in the coming pass, or -1.
int threatenedShip() {
  int threatened = -1;
  for (uint first = 0; first < soup.shipCount && threatened < 0; first += LANES) {
    uint own = min(first + LANE, soup.shipCount - 1);
    bool isDue = SLOT.ships[own].due <= soup.pass, isInHull = overlap(grown(trackOf(own), INFLUENCE), hull());
    uint due = lanesWhere(isDue), inHull = lanesWhere(isInHull && own == first + LANE);
    if (due != 0) threatened = int(first) + findLSB(due);
    for (; inHull != 0 && threatened < 0; inHull &= inHull - 1) {
      uint ship = first + uint(findLSB(inHull));
      Box around = grown(trackOf(ship), INFLUENCE);
      ivec2 corner = cornerNear(around.xy);
      if (lanesWithCells(windowAt(EVEN, corner) & maskOf(movedBy(around, -corner))) != 0) threatened = int(ship);
    }
  }
  return threatened;
}

bool allShipsEscape() {
  bool returns = false;
  for (uint ship = LANE; ship < soup.shipCount; ship += LANES)
    returns = returns || min(SLOT.ships[ship].due, firstMeeting(trackOf(ship), SLOT.ships[ship].velocity, hull())) != NEVER;
  return lanesWhere(returns) == 0;
}
