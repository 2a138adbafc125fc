// 64-bit integers are (low, high) words, since not every device has them. A point is a uvec4: x, then y.

uvec2 wideAdd(uvec2 a, uvec2 b) {
  uint carry;
  uint low = uaddCarry(a.x, b.x, carry);
  return uvec2(low, a.y + b.y + carry);
}

uvec2 wideSubtract(uvec2 a, uvec2 b) { return uvec2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }

bool wideLess(uvec2 a, uvec2 b) { return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y); }

// Returns the low word of a >> bits, for 1 to 63 bits.
uint wideShifted(uvec2 a, uint bits) {
  return bits < 32 ? (a.x >> bits) | (a.y << (32 - bits)) : a.y >> (bits - 32);
}

uvec4 moved(uvec4 point, ivec2 by) {
  return uvec4(wideAdd(point.xy, uvec2(by.x, by.x >> 31)), wideAdd(point.zw, uvec2(by.y, by.y >> 31)));
}

int narrowed(uvec2 a) {
  const int kFar = 1 << 30;
  if (int(a.y) == int(a.x) >> 31) return clamp(int(a.x), -kFar, kFar);
  return int(a.y) < 0 ? -kFar : kFar;
}

// Returns to - from, clamped to 2^30 either way.
ivec2 offsetBetween(uvec4 from, uvec4 to) {
  return ivec2(narrowed(wideSubtract(to.xy, from.xy)), narrowed(wideSubtract(to.zw, from.zw)));
}
