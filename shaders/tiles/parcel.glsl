// Tiles on their way to or from the host.

layout(binding = 2) buffer ParcelCorners {
  uint parcelCount;
  uvec4 parcelCorners[];
};
layout(binding = 3) buffer ParcelRows { uvec2 parcelRows[]; };

uint parcelRow(uint index, int plane, int y) { return (index * PLANES + plane) * kTileSize + y; }
