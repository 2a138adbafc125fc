// A round computes only what lies near cells that are not as they were a pass ago, so ash with a period that divides 12
// costs nothing. Each lane gathers such changes into a box, and the next round puts a window on each box. That takes a
// third fewer windows than a fixed grid of tiles, whose edges run through much of what is happening.

// A window's core holds a box of this side, and all that it can affect in a round.
const int LARGEST_BOX = CORE_SIDE - 2 * ROUND;
const Box NO_BOX = Box(ARENA_SIDE, ARENA_SIDE, 0, 0);

// Each lane has the x and y of a window's corner for the next round, in 12 bits each, or 0. These flags may be added.
uint awake;
// The changes are so small that a lone ship may be the cause.
const uint CALM = 1u << 24;
// The window has been edited, so both rounds of the pass must compute it.
const uint EDITED = 1u << 25;
// This many rounds must sweep every tile, because the soup is new or the lanes cannot hold all the windows.
uint sweeps;

uint wordOf(ivec2 corner) { return uint(corner.x | corner.y << 12); }
ivec2 cornerOf(uint window) { return ivec2(window & 4095, window >> 12 & 4095); }
uint windowAround(Box box) { return wordOf(cornerNear((box.xy + box.zw >> 1) - 32)); }

bool allAsleep() { return sweeps == 0 && lanesWhere(awake != 0) == 0; }

// Call this after an edit of these cells in EVEN. The box must be narrower and lower than LARGEST_BOX.
void wakeAround(Box box) {
  extent = joined(extent, box);
  uint free = lanesWhere(awake == 0);
  if (free == 0) sweeps = 2;
  if (int(LANE) == findLSB(free)) awake = windowAround(box) | EDITED;
}

// The first lane whose own box has room takes the changes. If they are spread too far for one box, they are gathered by
// halves or quarters of the window. The loop has one exit, since NVIDIA's compiler adds a dozen instructions for each.
void gatherChanges(inout Box own, inout Box reach, inout bool crowded, ivec2 corner, Window changes) {
  Window part = changes;
  bool whole = true, again;
  do {
    uint lanes = lanesWithCells(part);
    Box box = movedBy(roughBoundsOf(part, lanes), corner), both = joined(own, box);
    uint roomy = lanesWhere(lanes != 0 && longerSideOf(both) <= LARGEST_BOX);
    if (int(LANE) == findLSB(roomy)) own = both;
    if (lanes != 0) reach = joined(reach, box);
    again = lanes != 0 && !(whole && roomy != 0);
    if (again) {
      whole = false;
      if (sizeOf(box).x > LARGEST_BOX) {
        part.yw = uvec2(0);
      } else if (sizeOf(box).y > LARGEST_BOX) {
        if (LANE >= LANES / 2) part = Window(0);
      } else {
        if (roomy == 0) crowded = true;
        changes ^= part;
        part = changes;
      }
    }
  } while (again);
}

Window runWindow(uint from, ivec2 corner) {
  Window cells = windowAt(from, corner);
  // Loading these now hides the wait for them.
  Words old = wordsAt(1 - from, corner);
  // Unrolling this loop is slower on NVIDIA, whose compiler adds a second path to every group of shuffles.
  [[dont_unroll]] for (int generation = 0; generation < ROUND; ++generation) cells = nextGeneration(cells);
  // Windows may overlap. The later one then finds nothing to change there.
  Window changes = replaceCore(1 - from, corner, old, cells);
  shareStores();
  return changes;
}

// Computes the windows that are awake, and counts them. A sweep gives the lanes one row of tiles after another.
void runRound(uint from, inout uint steps) {
  Box own = (awake & EDITED) != 0 ? movedBy(grown(CORE, -ROUND), cornerOf(awake)) : NO_BOX, reach = extent;
  bool crowded = false;
  if (sweeps > 0) {
    ivec2 tile = firstTile() + ivec2(CORE_SIDE * LANE, 0);
    awake = tile.x + ROUND < hull().z ? wordOf(tile) : 0u;
  }
  uint allLanes = lanesWhere(awake != 0);
  for (uint lanes = allLanes; lanes != 0; ++steps) {
    ivec2 corner = cornerOf(fromLane(awake, uint(findLSB(lanes))));
    gatherChanges(own, reach, crowded, corner, runWindow(from, corner));
    lanes &= lanes - 1;
    if (lanes == 0 && sweeps > 0 && isTile(corner + ivec2(0, CORE_SIDE))) {
      awake += wordOf(ivec2(0, CORE_SIDE));
      lanes = allLanes;
    }
  }
  extent = reach;
  sweeps = crowded || sweeps > 1 ? 1 : 0;
  awake = own.z == 0 ? 0u : windowAround(own) | (longerSideOf(own) <= 10 ? CALM : 0u);
}
