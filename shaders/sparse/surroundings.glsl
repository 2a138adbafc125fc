// The tiles in and around a patch, for step.comp.
//
// The workgroup watches each of those tiles: it finds the slot, and requests the tile if it is needed. It also watches
// the leaders of this patch and the eight around it, which are needed whenever any tile of their patches is.

const int kAcross = SPAN + 2, kFirstLeader = SPAN == 1 ? 0 : kAcross * kAcross, kWatched = kFirstLeader + 9;

// The tiles come first, in reading order.
shared uint around[kWatched];
// For each row of tiles, this has a bit for each tile that cells come near, and 16 bits up, for each that changes do.
shared uint reached[kAcross];

// Returns the tile in column x of the patch that holds its row y.
int tileAt(int x, int y) { return kAcross * (1 + (y >> 6)) + 1 + x; }

// Returns a watched tile's place, in tiles from the patch's top left.
ivec2 placeOf(int watched) {
  int leader = watched - kFirstLeader;
  return leader < 0 ? ivec2(watched % kAcross, watched / kAcross) - 1 : SPAN * (ivec2(leader % 3, leader / 3) - 1);
}

// Returns whether cells and whether changes come near a watched tile, or if it is a leader, near its patch.
bvec2 isReached(int watched) {
  ivec2 low = placeOf(watched) + 1, end = low + (watched >= kFirstLeader ? SPAN : 1);
  uint bits = 0;
  [[unroll]] for (int y = 0; y < kAcross; ++y) bits |= y >= low.y && y < end.y ? reached[y] : 0;
  uint columns = (1u << end.x) - (1u << max(low.x, 0));
  // A leader is not requested a second time as a tile.
  if (watched < kFirstLeader && ((low - 1) & (SPAN - 1)) == ivec2(0)) columns = 0;
  return notEqual(uvec2(bits, bits >> 16) & columns, uvec2(0));
}

uint firstOwnSlot() {
  uint first = kNoSlot;
  [[unroll]] for (int i = SPAN * SPAN - 1; i >= 0; --i) {
    uint slot = around[tileAt(i % SPAN, 64 * (i / SPAN))];
    if (slot != kNoSlot) first = slot;
  }
  return first;
}

// Returns a bit each for the tile to the west, the tile itself and the one to the east, if these cells come near it.
uint columnsNear(uvec2 cells) {
  return uint(cells.x << kReach != 0) | uint(cells != uvec2(0)) << 1 | uint(cells.y >> kReach != 0) << 2;
}

// `columns` is in the form of reached[], for row y of the patch.
void noteReach(uint columns, int y) {
  if (columns == 0) return;
  atomicOr(reached[1 + ((y - kReach) >> 6)], columns);
  atomicOr(reached[1 + ((y + kReach) >> 6)], columns);
}
