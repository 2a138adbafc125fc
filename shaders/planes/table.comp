#version 450
// One generation of a rule table. An invocation goes down a strip, and keeps the last three rows in registers.
#extension GL_EXT_control_flow_attributes : require

#define Cells uint
#include "table/rule.glsl"

layout(local_size_x = 64) in;
#include "planes/setup.glsl"

States block[9];

void takeRow(int column, int y) {
  [[unroll]] for (int i = 0; i < 6; ++i) block[i] = block[i + 3];
  States west = load(column - 1, y), own = load(column, y), east = load(column + 1, y);
  block[7] = own;
  [[unroll]] for (int p = 0; p < PLANES; ++p) {
    block[6].planes[p] = (own.planes[p] << 1) | (west.planes[p] >> 31);
    block[8].planes[p] = (own.planes[p] >> 1) | (east.planes[p] << 31);
  }
}

void main() {
  Strip strip = ownStrip(1);
  if (strip.top >= strip.end) return;
  takeRow(strip.column, strip.top - 1);
  takeRow(strip.column, strip.top);
  for (int y = strip.top; y < strip.end; ++y) {
    takeRow(strip.column, y + 1);
    store(strip.column, y, nextStates(block));
  }
}
