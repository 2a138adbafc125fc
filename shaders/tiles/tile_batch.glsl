// Tiles on their way to or from the host.

layout(binding = 2) buffer BatchCorners {
  uint batchCount;
  uvec4 batchCorners[];
};
layout(binding = 3) buffer BatchRows { uvec2 batchRows[]; };

uint batchRow(uint index, int plane, int y) { return (index * PLANES + plane) * kTileSize + y; }
