#pragma once

#include "sim/engines/hashlife/row_sums.hpp"

namespace vklife::hashlife {

// The base case for WireWorld, whose computers are the largest patterns of any rule table. The wires never
// change, so only the electrons' heads and tails are stepped.
template <std::size_t Lanes>
class WireWorldKernel {
 public:
  static void advance(const std::array<const LeafRow*, 4>* leaves, int generations, LeafRow* middle) {
    std::array<std::array<std::uint64_t, kTileSize>, 2> words;
    for (std::size_t plane = 0; plane < words.size(); ++plane) V::gather(*leaves, plane, words[plane].data());
    std::array<Rows, 2> planes;
    std::memcpy(&planes, &words, sizeof(planes));
    Rows wires;
    Rows heads;
    Rows tails;
    for (std::size_t i = 0; i < wires.size(); ++i) {
      wires[i] = planes[0][i] | planes[1][i];
      heads[i] = planes[0][i] & ~planes[1][i];
      tails[i] = planes[1][i] & ~planes[0][i];
    }
    for (int generation = 0; generation < generations; ++generation) step(wires, heads, tails);
    for (std::size_t i = 0; i < wires.size(); ++i) {
      planes[0][i] = wires[i] & ~tails[i];
      planes[1][i] = wires[i] & ~heads[i];
    }
    std::memcpy(&words, &planes, sizeof(planes));
    for (std::size_t plane = 0; plane < words.size(); ++plane)
      V::scatterMiddle(words[plane].data(), middle + plane * kLeafSide);
  }

 private:
  using V = Vectors<Lanes>;
  using Vector = typename V::Vector;
  using Rows = std::array<Vector, V::kVectors>;
  using Sums = RowSums<Lanes>;

  static void step(const Rows& wires, Rows& heads, Rows& tails) {
    Sums above(heads.back());
    above.template rotateLanes<Lanes - 1>();
    Sums own(heads.front());
    Sums belowLast = own;
    belowLast.template rotateLanes<1>();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < heads.size(); ++i) {
      const Sums below = i + 1 < heads.size() ? Sums(heads[i + 1]) : belowLast;
      // There are one or two heads if exactly one of the ones, their carry and the three twos is set.
      const Vector ones = above.ones ^ own.ones ^ below.ones;
      const Vector carry = (above.ones & own.ones) | ((above.ones | own.ones) & below.ones);
      const Vector twos = above.twos ^ own.twos ^ below.twos;
      const Vector fours = (above.twos & own.twos) | ((above.twos | own.twos) & below.twos);
      const Vector fires =
          (ones ^ carry ^ twos) & ~(fours | (ones & carry)) & wires[i] & ~heads[i] & ~tails[i];
      tails[i] = heads[i];
      heads[i] = fires;
      above = own;
      own = below;
    }
  }
};

}  // namespace vklife::hashlife
