#version 450
// Population, hash and bounds. Each workgroup adds its share of the tiles to a tally of its own, and the
// host adds up the tallies. sim/space/summary.cpp defines the hash.

#include "common/chance.glsl"
#include "storage/storage.glsl"

layout(local_size_x = kTileSize) in;
layout(push_constant) uniform Constants {
  Region region;
  uint workgroups;
};

struct Tally {
  uvec4 low, high;  // The bounds are valid only if there is a population.
  uvec2 population, hash;
};
layout(binding = 2) restrict buffer Tallies { Tally tallies[]; };

shared Tally rows[kTileSize];

uvec2 least(uvec2 a, uvec2 b) { return wideLess(a, b) ? a : b; }
uvec2 greatest(uvec2 a, uvec2 b) { return wideLess(a, b) ? b : a; }

Tally combined(Tally a, Tally b) {
  if (a.population == uvec2(0)) return b;
  if (b.population == uvec2(0)) return a;
  return Tally(uvec4(least(a.low.xy, b.low.xy), least(a.low.zw, b.low.zw)),
               uvec4(greatest(a.high.xy, b.high.xy), greatest(a.high.zw, b.high.zw)),
               wideAdd(a.population, b.population), wideAdd(a.hash, b.hash));
}

Tally tallyOf(Row row, uvec4 start) {
  uvec2 cells = occupied(row);
  int first = cells.x != 0 ? findLSB(cells.x) : 32 + findLSB(cells.y);
  int last = cells.y != 0 ? 32 + findMSB(cells.y) : findMSB(cells.x);
  uvec2 hash = uvec2(0);
  for (int p = 0; p < PLANES; ++p) {
    if (row.planes[p] == uvec2(0)) continue;
    hash = wideAdd(hash, absorb(absorb(absorb(uvec2(p, 0), start.xy), start.zw), row.planes[p]));
  }
  return Tally(start + uvec4(first, 0, 0, 0), start + uvec4(last, 0, 0, 0),
               uvec2(bitCount(cells.x) + bitCount(cells.y), 0), hash);
}

void main() {
  int y = int(gl_LocalInvocationID.x);
  Tally tally = Tally(uvec4(0), uvec4(0), uvec2(0), uvec2(0));
  for (uint index = region.firstTile + gl_WorkGroupID.x; index < region.endTile; index += workgroups) {
    Tile tile;
    if (!tileByIndex(region, index, tile)) continue;
    Row row = loadWithin(region, tile, y);
    if (occupied(row) != uvec2(0)) tally = combined(tally, tallyOf(row, moved(tile.corner, ivec2(0, y))));
  }

  rows[y] = tally;
  barrier();
  if (y != 0) return;
  tally = tallies[gl_WorkGroupID.x];
  for (int other = 0; other < kTileSize; ++other) tally = combined(tally, rows[other]);
  tallies[gl_WorkGroupID.x] = tally;
}
