#pragma once

#include "sim/engines/hashlife/vectors.hpp"

namespace vklife::hashlife {

// The sums of each cell with those to its west and east, and of those two alone.
template <std::size_t Lanes>
struct RowSums {
  using V = Vectors<Lanes>;
  using Vector = typename V::Vector;

  Vector ones;
  Vector twos;
  Vector sideOnes;
  Vector sideTwos;

  explicit RowSums(const Vector& row) {
    const Vector west = row << 1;
    const Vector east = row >> 1;
    sideOnes = west ^ east;
    sideTwos = west & east;
    if constexpr (Lanes == 8) {
      V::template gate<kSum>(ones, west, row, east);
      V::template gate<kCarry>(twos, west, row, east);
    } else {
      ones = sideOnes ^ row;
      twos = sideTwos | (sideOnes & row);
    }
  }

  template <std::size_t Distance>
  void rotateLanes() {
    V::template rotateLanes<Distance>(ones);
    V::template rotateLanes<Distance>(twos);
  }
};

}  // namespace vklife::hashlife
