#version 450
// Each workgroup adds its share of the tiles to a tally of its own, and add_tallies.comp adds those up.

#include "common/chance.glsl"
#include "storage/storage.glsl"
#include "tiles/tally.glsl"

layout(push_constant) uniform Constants {
  Region region;
  uint workgroups;
  uint firstTally;
};
layout(binding = 2) restrict buffer Tallies { Tally tallies[]; };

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
  Tally tally = kNoCells;
  for (uint index = region.firstTile + gl_WorkGroupID.x; index < region.endTile; index += workgroups) {
    Tile tile;
    if (!tileByIndex(region, index, tile)) continue;
    Row row = loadWithin(region, tile, y);
    if (occupied(row) != uvec2(0)) tally = combined(tally, tallyOf(row, moved(tile.corner, ivec2(0, y))));
  }

  tally = ofWorkgroup(tally);
  uint own = firstTally + gl_WorkGroupID.x;
  if (y == 0) tallies[own] = combined(tallies[own], tally);
}
