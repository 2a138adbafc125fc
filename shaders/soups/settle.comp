#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#if ONE_SUBGROUP
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif
#if BY_ADDRESS
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#endif
#if SUBGROUPS_RECONVERGE
#extension GL_EXT_subgroup_uniform_control_flow : require
#endif

// Runs soups until they have settled, and reports the clusters that each leaves. Every team has one soup at a time.
// It gives up on the few that take too long or grow too large, and the host runs those again from their seeds.

layout(local_size_x = 32 * TEAMS_PER_GROUP) in;

layout(push_constant) uniform Constants {
  // These two are used only with BY_ADDRESS, which spares NVIDIA's code a bounds check of each access.
  uvec2 arenasAddress;
  uvec2 slotsAddress;
  uint firstSeed;
  uint seedCount;
  // A team stops once it has computed this many windows.
  uint steps;
};

#include "soups/lanes.glsl"
#include "soups/window.glsl"
#include "soups/arena.glsl"
#include "soups/rounds.glsl"
#include "soups/slot.glsl"
#include "soups/periods.glsl"
#include "soups/ships.glsl"
#include "soups/envelope.glsl"
#include "soups/clusters.glsl"

struct Seed {
  uint bits[8];
  // This holds its cells.
  ivec4 box;
  uvec2 number;
  // These are its words in soupCells, which is a ring. The count is GAVE_UP if the soup is too large.
  uint firstCell;
  uint cellCount;
};

// Each word has a bit of the seed, and above that the x and y of a cell that lives if the bit does, in 12 bits each.
layout(std430, binding = 4) readonly restrict buffer Layout { uint soupCells[]; };
layout(std430, binding = 5) restrict buffer Counters {
  uint seedsTaken;
  uint wordsReserved;
  uint wordsWritten;
  uint busySlots;
  coherent volatile uint timeIsUp;
};
layout(std430, binding = 6) readonly restrict buffer Seeds { Seed seeds[]; };
layout(std430, binding = 7) writeonly restrict buffer Reports { uint reports[]; };

const uint IDLE = 0, RUNNING = 1, TRACING = 2, REPORTING = 3;
const uint GAVE_UP = ~0u;
// The kernel gives up on a soup that is still active at this pass, or that has taken MOST_WORK windows.
const int LAST_PASS = 24000 / PASS;
const uint MOST_WORK = 100000;

void giveUp() {
  soup.phase = REPORTING;
  soup.reportLength = GAVE_UP;
}

bool takeSeed() {
  uint ticket = fromLane(LANE == 0 ? atomicAdd(seedsTaken, 1) : 0u, 0);
  if (ticket >= seedCount) return false;
  uint seed = (firstSeed + ticket) % uint(seeds.length());
  soup = Progress(RUNNING, 0, 0, 0, 0, 0);
  if (LANE == 0) {
    SLOT.number = seeds[seed].number;
    SLOT.mark = Mark(0, 0, false);
  }
  extent = seeds[seed].box;
  awake = 0;
  sweeps = 2;
  uint ownBits = seeds[seed].bits[LANE % 8], firstCell = seeds[seed].firstCell, cellCount = seeds[seed].cellCount;
  if (cellCount == GAVE_UP) giveUp();
  for (uint i = 0; i < cellCount && soup.phase == RUNNING; i += LANES) {
    uint word = soupCells[(firstCell + min(i + LANE, cellCount - 1)) % uint(soupCells.length())];
    ivec2 cell = ivec2(word >> 8 & 4095, word >> 20);
    // Each byte starts with its top bit.
    if ((fromLane(ownBits, word >> 5 & 7) >> ((word & 31) ^ 7) & 1) != 0)
      atomicOr(arenas[indexOf(EVEN, cell)][cell.y & 1], 1u << (cell.x & 31));
  }
  shareStores();
  return true;
}

// Runs to the end of the leg, unless something needs attention sooner. Nearly all the time is spent in this loop, whose
// speed on NVIDIA depends as much on the length of its code as on the work done. So all that is rare waits until after it.
void runLeg(inout uint done) {
  uint before = done;
  int ship;
  while ((ship = threatenedShip()) < 0) {
    [[dont_unroll]] for (uint from = EVEN; from <= ODD; ++from) runRound(from, done);
    ++done;
    if (++soup.pass % LEG == 0 || sweeps > 0 || !holds(INTERIOR, hull())) break;
  }
  soup.work += done - before;
  bool goesOn = soup.pass < LAST_PASS && soup.work < MOST_WORK && holds(INTERIOR, hull());
  if (!goesOn || (ship >= 0 && !putBack(uint(ship)))) {
    giveUp();
  } else if (ship < 0 && soup.pass % LEG == 0) {
    liftShips();
    soup.passesToTrace = passesInPeriod();
    if (soup.passesToTrace > 0 && allShipsEscape()) soup.phase = TRACING;
  }
}

void tracePass(inout uint done) {
  if (allAsleep()) {
    traceSleepingAsh();
  } else {
    // The snapshot is the envelope's first generation.
    [[dont_unroll]] for (uint from = EVEN; from <= ODD; ++from) traceRound(from, done);
  }
  if (--soup.passesToTrace > 0) return;
  soup.phase = REPORTING;
  if (!listClusters()) giveUp();
  // Listing many clusters counts towards the dispatch's length too.
  if (soup.reportLength != GAVE_UP) done += soup.reportLength / 4;
}

// Returns false if the report must wait for the next dispatch.
bool report() {
  uint clusterWords = soup.reportLength == GAVE_UP ? 0 : soup.reportLength;
  uint words = 3 + clusterWords;
  uint first = fromLane(LANE == 0 ? atomicAdd(wordsReserved, words) : 0u, 0);
  if (first + words > uint(reports.length())) return false;
  if (LANE == 0) atomicMax(wordsWritten, first + words);
  for (uint i = LANE; i < words; i += LANES)
    reports[first + i] = i >= 3 ? SLOT.report[i - 3] : uvec3(SLOT.number, soup.reportLength)[i];
  clearArena();
  soup.phase = IDLE;
  return true;
}

// Soups differ so much that teams take different times for their steps. Rather than keep the first ones idle, the rest
// stop with them. But each does at least a quarter of its steps, even if it started late.
bool othersHaveStopped(uint done) { return done >= steps / 4 && lanesWhere(timeIsUp != 0) != 0; }

// A team's lanes must rejoin after a branch that only some of them take. Vulkan promises that of a whole workgroup, so
// without this attribute the host gives each team a workgroup of its own.
#if SUBGROUPS_RECONVERGE
void main() [[subgroup_uniform_control_flow]];
#endif

void main() {
  loadSlot();
  uint done = 0;
  for (; done < steps && !othersHaveStopped(done); ++done) {
    if (soup.phase == IDLE && !takeSeed()) break;
    if (soup.phase == RUNNING) runLeg(done);
    if (soup.phase == TRACING) tracePass(done);
    if (soup.phase == REPORTING && !report()) break;
  }
  if (LANE == 0 && done >= steps) timeIsUp = 1;
  if (LANE == 0 && soup.phase != IDLE) atomicAdd(busySlots, 1);
  saveSlot();
}
