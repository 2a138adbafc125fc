// A soup's arena is a bitmap in three layers. A window from anywhere in it can run for a round of 6 generations, which
// leaves a core of 52 x 52 cells right. A pass is two rounds: from EVEN to ODD, and back. A leg is eight passes.

const int ROUND = 6, PASS = 2 * ROUND, LEG = 8, CORE_SIDE = 64 - 2 * ROUND;
const uint EVEN = 0, ODD = 1, SPARE = 2;
const Box CORE = Box(ROUND, ROUND, ROUND + CORE_SIDE, ROUND + CORE_SIDE);
// A soup that leaves this has outgrown the arena. The rest is for the windows around it.
const Box INTERIOR = Box(80, 80, ARENA_SIDE - 80, ARENA_SIDE - 80);

// An element is 32 cells of two rows. The pairs of rows come in order, so that the lanes read side by side.
const uint PAIRS = ARENA_SIDE / 2, LAYER = PAIRS * (ARENA_SIDE / 32);
#if BY_ADDRESS
layout(std430, buffer_reference, buffer_reference_align = 8) coherent restrict buffer Arenas { uvec2 words[]; };
#define arenas Arenas(arenasAddress).words
#else
layout(std430, binding = 2) coherent restrict buffer Arenas { uvec2 arenas[]; };
#endif

// This holds every cell that has been alive at the start of a round.
Box extent;

// Every live cell lies in this box, in every generation so far.
Box hull() { return grown(extent, ROUND); }

// A window's corner has an even y, to suit the pairs of rows. This one is at most a cell above the given one.
ivec2 cornerNear(ivec2 cell) { return ivec2(cell.x, cell.y & ~1); }

// Tiles are the windows whose cores cover the hull side by side. No lane has to wait for another between them: those of one
// row have the same lane for each row of cells, and those of different rows change different words.
ivec2 firstTile() { return cornerNear(hull().xy) - ROUND; }
bool isTile(ivec2 corner) { return corner.y + ROUND < hull().w; }
ivec2 tileAfter(ivec2 corner) {
  return corner.x + CORE.z < hull().z ? corner + ivec2(CORE_SIDE, 0) : ivec2(firstTile().x, corner.y + CORE_SIDE);
}
#define FOR_EACH_TILE(corner) for (ivec2 corner = firstTile(); isTile(corner); corner = tileAfter(corner))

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

// Multiplying by this shifts left, by 1 to 32 bits. GPUs multiply in other units than those that the rule's logic keeps busy.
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
  uvec4 carried, shifted;
  umulExtended(cells, uvec4(1u << (corner.x & 31)), carried, shifted);
  words.left ^= shifted.xz;
  words.middle ^= shifted.yw | carried.xz;
  words.right ^= carried.yw;
  if ((cells.x | cells.y | cells.z | cells.w) != 0) store(layer, corner, words);
}

void toggle(uint layer, ivec2 corner, Window cells) {
  toggle(layer, corner, wordsAt(layer, corner), cells);
  shareStores();
}

// Makes the window's core in this layer the same as in these cells, and returns those that changed.
Window replaceCore(uint layer, ivec2 corner, Words old, Window cells) {
  Window changes = (cells ^ windowOf(old, corner)) & maskWithin(ROUND);
  toggle(layer, corner, old, changes);
  return changes;
}

Window replaceCore(uint layer, ivec2 corner, Window cells) {
  return replaceCore(layer, corner, wordsAt(layer, corner), cells);
}

void clearArena() {
  shareStores();
  FOR_EACH_TILE(corner) {
    for (uint layer = EVEN; layer <= SPARE; ++layer) store(layer, corner, Words(uvec2(0), uvec2(0), uvec2(0)));
  }
  shareStores();
}
