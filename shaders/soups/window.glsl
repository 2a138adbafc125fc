// A window is 64 x 64 cells in registers. Each lane has two rows, in .xy and .zw, with the leftmost cell in bit 0 of
// the first word. Each generation spoils one more cell along its edges.

#define Cells uvec2
#include "bitwise/rule.glsl"

#define Window uvec4
// A box is its low corner in .xy, and the corner beyond it in .zw.
#define Box ivec4

Box grown(Box box, int margin) { return box + ivec4(-margin, -margin, margin, margin); }
Box movedBy(Box box, ivec2 offset) { return box + offset.xyxy; }
Box joined(Box a, Box b) { return Box(min(a.xy, b.xy), max(a.zw, b.zw)); }
ivec2 sizeOf(Box box) { return box.zw - box.xy; }
int longerSideOf(Box box) { return max(box.z - box.x, box.w - box.y); }
bool overlap(Box a, Box b) { return all(lessThan(ivec4(a.xy, b.xy), ivec4(b.zw, a.zw))); }
bool holds(Box outer, Box inner) { return all(lessThanEqual(ivec4(outer.xy, inner.zw), ivec4(inner.xy, outer.zw))); }

uint lanesWithCells(Window cells) { return lanesWhere((cells.x | cells.y | cells.z | cells.w) != 0); }

// These give each cell the state of its neighbour on that side.
Window westOf(Window cells) { return (cells << 1) | uvec4(0, cells.x >> 31, 0, cells.z >> 31); }
Window eastOf(Window cells) { return (cells >> 1) | uvec4(cells.y << 31, 0, cells.w << 31, 0); }

// NVIDIA's compiler fuses these gates well only if they work on pairs of words.
Window nextGeneration(Window cells) {
  Window west = westOf(cells), east = eastOf(cells);
  Triples upper = triplesOf(west.xy, cells.xy, east.xy), lower = triplesOf(west.zw, cells.zw, east.zw);
#if COUNTS_SUFFICE
  uvec4 north = fromAbove(uvec4(lower.ones, lower.twos)), south = fromBelow(uvec4(upper.ones, upper.twos));
  Triples above = Triples(north.xy, north.zw), below = Triples(south.xy, south.zw);
#else
  Window around = Window(fromAbove(cells).zw, fromBelow(cells).xy);
  Triples above = Triples(westOf(around).xy, around.xy, eastOf(around).xy);
  Triples below = Triples(westOf(around).zw, around.zw, eastOf(around).zw);
#endif
  return Window(livesNext(above, upper, lower, cells.xy, true, false),
                livesNext(upper, lower, below, cells.zw, false, false));
}

// Returns every cell that is alive at any time on the way.
Window runTracing(inout Window cells, int generations) {
  Window envelope = cells;
  [[dont_unroll]] for (int generation = 0; generation < generations; ++generation) {
    cells = nextGeneration(cells);
    envelope |= cells;
  }
  return envelope;
}

uvec2 columnsBefore(int x) {
  ivec2 bits = clamp(ivec2(x, x - 32), 0, 32);
  return uvec2(bitfieldInsert(0u, ~0u, 0, bits.x), bitfieldInsert(0u, ~0u, 0, bits.y));
}

Window maskOf(Box box) {
  uvec2 columns = columnsBefore(box.z) & ~columnsBefore(box.x);
  int y = 2 * int(LANE);
  return Window(y >= box.y && y < box.w ? columns : uvec2(0), y + 1 >= box.y && y + 1 < box.w ? columns : uvec2(0));
}

// This is the mask of the window less an even margin, in fewer instructions and registers than maskOf() takes.
Window maskWithin(int margin) {
  return LANE - margin / 2 < LANES - margin ? uvec2(~0u << margin, ~0u >> margin).xyxy : Window(0);
}

int firstColumnOf(uvec2 row) { return row.x != 0 ? findLSB(row.x) : 32 + findLSB(row.y); }

// These three need a window with a live cell.
ivec2 firstCellOf(Window cells, uint lanesWithAny) {
  int lane = findLSB(lanesWithAny);
  Window rows = fromLane(cells, uint(lane));
  return rows.xy != uvec2(0) ? ivec2(firstColumnOf(rows.xy), 2 * lane) : ivec2(firstColumnOf(rows.zw), 2 * lane + 1);
}

// This is quicker than boundsOf(), but has whole pairs of rows.
Box roughBoundsOf(Window cells, uint lanesWithAny) {
  uvec2 columns = orOfLanes(cells.xy | cells.zw);
  return Box(firstColumnOf(columns), 2 * findLSB(lanesWithAny),
             columns.y != 0 ? 33 + findMSB(columns.y) : 1 + findMSB(columns.x), 2 * findMSB(lanesWithAny) + 2);
}

Box boundsOf(Window cells) {
  uint upper = lanesWhere(cells.xy != uvec2(0)), lower = lanesWhere(cells.zw != uvec2(0));
  Box box = roughBoundsOf(cells, upper | lower);
  return box + ivec4(0, ~upper >> (box.y >> 1) & 1, 0, -int(~lower >> ((box.w >> 1) - 1) & 1));
}

// Gives each lane one row of the cells, counted from their bounding box, which must be at most 32 x 32.
uint rowOf(Window cells, Box bounds) {
  int y = bounds.y + int(LANE);
  Window rows = fromLane(cells, uint(y / 2) % LANES);
  uvec2 row = y % 2 == 0 ? rows.xy : rows.zw;
  if (y >= bounds.w) return 0u;
  return bounds.x >= 32 ? row.y >> (bounds.x - 32) : (row.x >> bounds.x) | (row.y << (31 - bounds.x) << 1);
}

// This undoes rowOf(). The rows' corner goes to this cell, whose x must be under 32.
Window windowOfRows(uint row, ivec2 cell) {
  uvec2 y = 2 * LANE + uvec2(0, 1) - uint(cell.y);
  uvec2 rows = mix(uvec2(0), uvec2(fromLane(row, y.x % LANES), fromLane(row, y.y % LANES)), lessThan(y, uvec2(LANES)));
  return Window(rows << cell.x, rows >> 1 >> 31 - cell.x).xzyw;
}
