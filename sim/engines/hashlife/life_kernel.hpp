#pragma once

#include "sim/engines/hashlife/row_sums.hpp"

namespace vklife::hashlife {

// The base case for B3/S23. With AVX-512, its 64 rows never leave the registers.
template <std::size_t Lanes>
class LifeKernel {
 public:
  static void advance(const std::array<const LeafRow*, 4>* leaves, int generations, LeafRow* middle) {
    std::array<std::uint64_t, kTileSize> words;
    V::gather(*leaves, 0, words.data());
    Rows rows;
    std::memcpy(&rows, words.data(), sizeof(rows));
    for (int generation = 0; generation < generations; ++generation) step(rows);
    std::memcpy(words.data(), &rows, sizeof(rows));
    V::scatterMiddle(words.data(), middle);
  }

 private:
  using V = Vectors<Lanes>;
  using Vector = typename V::Vector;
  using Rows = std::array<Vector, V::kVectors>;
  using Sums = RowSums<Lanes>;

  // The sum of two neighbouring rows' sums, which both rows use.
  struct Pair {
    Vector ones;
    Vector twos;
    Vector fours;

    Pair(const Sums& upper, const Sums& lower) {
      const Vector carry = upper.ones & lower.ones;
      ones = upper.ones ^ lower.ones;
      V::template gate<kSum>(twos, carry, upper.twos, lower.twos);
      V::template gate<kCarry>(fours, carry, upper.twos, lower.twos);
    }
  };

  // The first and last rows get wrong neighbours, but that cannot reach the middle in time.
  static void step(Rows& rows) {
    Sums above(rows.back());
    above.template rotateLanes<Lanes - 1>();
    Sums upper(rows.front());
    Sums belowLast = upper;
    belowLast.template rotateLanes<1>();
#pragma GCC unroll 16
    for (std::size_t i = 0; i < rows.size(); i += 2) {
      const Sums lower(rows[i + 1]);
      const Sums below = i + 2 < rows.size() ? Sums(rows[i + 2]) : belowLast;
      if constexpr (Lanes == 8) {
        const Pair pair(upper, lower);
        decideWithGates(rows[i], pair, above);
        decideWithGates(rows[i + 1], pair, below);
      } else {
        decide(rows[i], above, upper, lower);
        decide(rows[i + 1], upper, lower, below);
      }
      above = lower;
      upper = below;
    }
  }

  // The neighbours' twos must add up to exactly one, and then their ones or the cell itself must be 1.
  static void decide(Vector& alive, const Sums& above, const Sums& own, const Sums& below) {
    const Vector ones = above.ones ^ below.ones;
    const Vector carry = (above.ones & below.ones) | (ones & own.sideOnes);
    alive = (own.sideTwos ^ above.twos ^ below.twos ^ carry) &
            ((own.sideTwos | above.twos) ^ (below.twos | carry)) & ((ones ^ own.sideOnes) | alive);
  }

  // Where a gate of three inputs is one instruction, the circuit of shaders/bitwise/life.glsl is shorter.
  static void decideWithGates(Vector& alive, const Pair& pair, const Sums& third) {
    Vector low;
    Vector high;
    Vector misses;
    V::template gate<kA ^ (kB & (~kC | ~kA))>(low, third.ones, pair.ones, alive);
    V::template gate<(~kA ^ (kB | kC)) | (kB & kC)>(high, pair.twos, pair.fours, third.twos);
    V::template gate<((~kA & ~kB) ^ kC) | (kA & kB)>(misses, low, pair.fours, high);
    V::template gate<~kA&(kB | kC)>(alive, misses, alive, low);
  }
};

}  // namespace vklife::hashlife
