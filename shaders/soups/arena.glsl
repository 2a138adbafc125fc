// A soup's arena is a bitmap in three layers, divided into tiles of 52 x 52 cells. A tile is the core of a window, so
// it can run for a round of 6 generations. A pass is two rounds: from EVEN to ODD, and back.
//
// A tile sleeps while its window is as it was a pass ago, so ash with a period that divides 12 costs nothing.

const int ROUND = 6, PASS = 2 * ROUND, TILE = 64 - 2 * ROUND, TILES = 21;
const uint EVEN = 0, ODD = 1, SPARE = 2;
const Box CORE = Box(ROUND, ROUND, ROUND + TILE, ROUND + TILE);
// A soup that wakes the outermost tiles has outgrown the arena.
const uint OUTERMOST = 1u | 1u << (TILES - 1);
const Box INTERIOR = Box(PASS + TILE, PASS + TILE, ivec2(PASS + (TILES - 1) * TILE));

// An element is 32 cells of two rows. The pairs of rows come in order, so that the lanes read side by side.
const uint PAIRS = ARENA_SIDE / 2, LAYER = PAIRS * (ARENA_SIDE / 32);
layout(std430, binding = 2) coherent restrict buffer Arenas { uvec2 arenas[]; };

// In a set of tiles, each lane has a bit for each tile of one row.
#define TileSet uint
TileSet awake, awakeNext, touched;
// These have a bit for each column and each row of tiles that has been awake.
uvec2 reach;

// A window's corner has an even y, to suit the pairs of rows, and an x that is no multiple of 32, since a word cannot be
// shifted by 32. This one is at most a cell to the left and above the given one.
ivec2 cornerNear(ivec2 cell) { return ivec2((cell.x - 1) | 1, cell.y & ~1); }
ivec2 cornerOfTile(ivec2 tile) { return ROUND + TILE * tile; }

uint indexOf(uint layer, ivec2 cell) {
  return (3 * TEAM + layer) * LAYER + uint(cell.x >> 5) * PAIRS + uint(cell.y >> 1);
}

// A window lies across three words of each row.
struct Words {
  uvec2 left, middle, right;
};

Words wordsAt(uint layer, ivec2 corner) {
  uint index = indexOf(layer, corner) + LANE;
  return Words(arenas[index], arenas[index + PAIRS], arenas[index + 2 * PAIRS]);
}

void store(uint layer, ivec2 corner, Words words) {
  uint index = indexOf(layer, corner) + LANE;
  arenas[index] = words.left;
  arenas[index + PAIRS] = words.middle;
  arenas[index + 2 * PAIRS] = words.right;
}

// Multiplying by this shifts left. GPUs multiply in other units than those that the rule's logic keeps busy.
uint powerOfTwo(int bits) { return (~0u >> (32 - bits)) + 1; }

Window windowOf(Words words, ivec2 corner) {
  int x = corner.x & 31;
  uvec2 first = (words.left >> x) + words.middle * powerOfTwo(32 - x);
  uvec2 second = (words.middle >> x) + words.right * powerOfTwo(32 - x);
  return Window(first.x, second.x, first.y, second.y);
}

Window windowAt(uint layer, ivec2 corner) { return windowOf(wordsAt(layer, corner), corner); }

// The words must be those at that corner. A lane with nothing to change stores nothing.
void toggle(uint layer, ivec2 corner, Words words, Window cells) {
  int x = corner.x & 31;
  words.left ^= cells.xz * powerOfTwo(x);
  words.middle ^= cells.yw * powerOfTwo(x) + (cells.xz >> (32 - x));
  words.right ^= cells.yw >> (32 - x);
  if ((cells.x | cells.y | cells.z | cells.w) != 0) store(layer, corner, words);
}

void toggle(uint layer, ivec2 corner, Window cells) {
  toggle(layer, corner, wordsAt(layer, corner), cells);
  shareStores();
}

// Makes the tile's core in this layer the same as the window's, and returns the cells that changed.
Window replaceCore(uint layer, ivec2 corner, Words old, Window cells) {
  Window changes = (cells ^ windowOf(old, corner)) & maskOf(CORE);
  toggle(layer, corner, old, changes);
  return changes;
}

Window replaceCore(uint layer, ivec2 corner, Window cells) {
  return replaceCore(layer, corner, wordsAt(layer, corner), cells);
}

// The tile is in .xy. No lane need wait for another between tiles: those of one row have the same lane for each row of
// cells, and those of different rows change different words.
#define FOR_EACH_TILE(tile, tiles)                                                                    \
  for (uint rows_ = lanesWhere((tiles) != 0); rows_ != 0; rows_ &= rows_ - 1)                         \
    for (ivec3 tile = ivec3(0, findLSB(rows_), fromLane(tiles, uint(findLSB(rows_))));                \
         (tile.x = findLSB(tile.z)) >= 0; tile.z &= tile.z - 1)

void touchAwake() {
  touched |= awake;
  reach.y |= lanesWhere(awake != 0);
}

// Call this after an edit of these cells in EVEN.
void wakeAround(Box box) {
  ivec4 tiles = (grown(box, ROUND) - ivec4(0, 0, 1, 1) - PASS) / TILE;
  uint columns = (2u << tiles.z) - (1u << tiles.x);
  TileSet near = int(LANE) >= tiles.y && int(LANE) <= tiles.w ? columns : 0u;
  awake |= near;
  awakeNext |= near;
  reach.x |= columns;
  touchAwake();
}

// Every live cell lies in this box, in every generation so far.
Box hull() { return PASS + TILE * ivec4(findLSB(reach), findMSB(reach) + 1); }

// Computes the tiles that are awake, and counts them. Returns those that changed in so few rows that a lone ship may be
// the cause. In the second round of a pass, each lane adds up how its rows' population has grown.
TileSet runRound(uint from, inout uint steps, inout int growth) {
  const uint TOP_LANES = 7u << 3, BOTTOM_LANES = 7u << 26, LEFT_COLUMNS = 63u << 6, RIGHT_COLUMNS = 63u << 20;
  TileSet calm = 0;
  touchAwake();
  FOR_EACH_TILE(tile, awake) {
    ivec2 corner = cornerOfTile(tile.xy);
    Window cells = windowAt(from, corner);
    // Loading these now hides the wait for them.
    Words old = wordsAt(1 - from, corner);
    [[unroll]] for (int generation = 0; generation < ROUND; ++generation) cells = nextGeneration(cells);
    Window changes = replaceCore(1 - from, corner, old, cells);

    if (from == ODD) {
      ivec4 net = 2 * bitCount(changes & cells) - bitCount(changes);
      growth += net.x + net.y + net.z + net.w;
    }

    // A change within a round of the core's edge wakes the tile beyond it.
    uint changed = lanesWithCells(changes);
    uint left = lanesWhere(((changes.x | changes.z) & LEFT_COLUMNS) != 0);
    uint right = lanesWhere(((changes.y | changes.w) & RIGHT_COLUMNS) != 0);
    int below = int(LANE) - tile.y;
    uint seen = below == 0 ? ~0u : below == -1 ? TOP_LANES : below == 1 ? BOTTOM_LANES : 0u;
    uint three = ((left & seen) != 0 ? 1u : 0u) | ((changed & seen) != 0 ? 2u : 0u) | ((right & seen) != 0 ? 4u : 0u);
    awakeNext |= three << tile.x >> 1;
    if (below == 0 && uint(bitCount(changed) - 1) < 5) calm |= 1u << tile.x;
    reach.x |= 1u << tile.x;
    ++steps;
  }
  awake = awakeNext;
  awakeNext = 0;
  shareStores();
  return calm;
}

Window envelopeOfRound(Window cells) {
  Window later = cells;
  Window envelope = runTracing(later, 2);
  // If all that is still known has period 2, the rest of the round can bring nothing new to the core.
  if (lanesWithCells((later ^ cells) & maskOf(Box(2, 2, 62, 62))) != 0) envelope |= runTracing(later, ROUND - 2);
  return envelope;
}

// Puts the envelope in SPARE. Every tile must be asleep, so that the other two layers have the starts of all rounds.
void traceSleepingTiles() {
  FOR_EACH_TILE(tile, touched) {
    ivec2 corner = cornerOfTile(tile.xy);
    Window even = windowAt(EVEN, corner), odd = windowAt(ODD, corner);
    Window envelope = Window(0);
    if (lanesWithCells(even) != 0) envelope = envelopeOfRound(even);
    if (lanesWithCells(even ^ odd) != 0) envelope |= envelopeOfRound(odd);
    replaceCore(SPARE, corner, envelope);
  }
  shareStores();
}

// Computes every tile that may have cells, and adds each generation to the envelope in SPARE.
void traceRound(uint from, inout uint steps) {
  FOR_EACH_TILE(tile, touched) {
    ivec2 corner = cornerOfTile(tile.xy);
    Window cells = windowAt(from, corner);
    if (lanesWithCells(cells) != 0) {
      Window envelope = runTracing(cells, ROUND);
      replaceCore(SPARE, corner, envelope | windowAt(SPARE, corner));
      ++steps;
    }
    replaceCore(1 - from, corner, cells);
  }
  shareStores();
}

// Copies EVEN to SPARE, and returns whether that changed nothing.
bool repeatsSnapshot() {
  Window changes = Window(0);
  FOR_EACH_TILE(tile, touched) {
    ivec2 corner = cornerOfTile(tile.xy);
    changes |= replaceCore(SPARE, corner, windowAt(EVEN, corner));
  }
  shareStores();
  return lanesWithCells(changes) == 0;
}

void clearArena() {
  shareStores();
  FOR_EACH_TILE(tile, touched) {
    for (uint layer = EVEN; layer <= SPARE; ++layer)
      store(layer, cornerOfTile(tile.xy), Words(uvec2(0), uvec2(0), uvec2(0)));
  }
  shareStores();
}
