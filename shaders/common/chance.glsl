// Integer hashes, the same on every device. sim/space/chance.hpp is their twin on the CPU.

uint scramble(uint v, uint key) {
  v = (v ^ (v >> 16)) * 0x7feb352du;
  v = (v ^ (v >> 15) ^ key) * 0x846ca68bu;
  return v ^ (v >> 16);
}

// Stirs a 64-bit value into a 64-bit state.
uvec2 absorb(uvec2 state, uvec2 value) {
  state ^= value;
  state.y += scramble(state.x, 0x9e3779b9u);
  state.x += scramble(state.y, 0x85ebca6bu);
  state.y += scramble(state.x, 0xc2b2ae35u);
  return state;
}

// The cells of a row share everything but the low word of x. `key` stands for the seed and the click.
uvec2 rowKey(uvec2 key, uvec4 cell) { return absorb(absorb(key, cell.zw), uvec2(cell.y, 0)); }

// This is true for a share threshold / 2^31 of the cells.
bool lucky(uvec2 row, uint x, uint threshold) { return scramble(x * 0x9e3779b1u + row.x, row.y) >> 1 < threshold; }
