// A slot keeps a team's soup from one dispatch to the next.

const uint MOST_SHIPS = 128;
const int MOST_SHIP_PASSES = 16;

// Its boxes are those of the pass in which it was lifted.
struct Ship {
  Box bounds;
  // This holds all the generations of any one pass, if it is moved at the ship's velocity.
  Box track;
  // This is in cells per VELOCITY_PASSES passes.
  ivec2 velocity;
  // It has the same shape again after this many passes.
  int period;
  int liftedAt;
  // It may meet another ship in this pass.
  int due;
};

struct Progress {
  uint phase;
  int pass;
  // This counts the windows that have been computed.
  uint work;
  uint shipCount;
  int passesToTrace;
  uint reportLength;
};

// periods.glsl uses this.
struct Mark {
  int pass;
  uint signature;
  bool hasSnapshot;
};

const uint SLOT_HEAD_BYTES = 64 + 4 * LANES + 16 * MOST_SHIP_PASSES + (64 + 4 * LANES) * MOST_SHIPS;

struct Slot {
  Progress progress;
  uint sweeps;
  // These two are seldom needed, so they are not loaded into registers.
  Mark mark;
  uvec2 number;
  Box extent;
  uint awake[LANES];
  Box tracks[MOST_SHIP_PASSES];
  Ship ships[MOST_SHIPS];
  uint shipRows[MOST_SHIPS][LANES];
  // This is longer than a report, to bring the slot to the size that the host allows for.
  uint report[(SLOT_BYTES - SLOT_HEAD_BYTES) / 4];
};

#if BY_ADDRESS
layout(std430, buffer_reference, buffer_reference_align = 16) coherent restrict buffer Slots { Slot slots[]; };
#define SLOT Slots(slotsAddress).slots[TEAM]
#else
layout(std430, binding = 3) coherent restrict buffer Slots { Slot slots[]; };
#define SLOT slots[TEAM]
#endif

// Every lane has the same copy.
Progress soup;

void loadSlot() {
  soup = SLOT.progress;
  sweeps = SLOT.sweeps;
  extent = SLOT.extent;
  awake = SLOT.awake[LANE];
  shareStores();
}

void saveSlot() {
  SLOT.awake[LANE] = awake;
  if (LANE == 0) {
    SLOT.progress = soup;
    SLOT.sweeps = sweeps;
    SLOT.extent = extent;
  }
}
