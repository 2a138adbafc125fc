#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "sim/tree/node_table.hpp"

// Code on these vectors is written once, and compiled for each width by CompiledFor. Vectors are always
// passed by reference, since functions for different instruction sets would disagree on how to pass a value.
namespace vklife::hashlife {

// These are the truth tables of a gate's three inputs, so an expression in them is a gate's function.
constexpr unsigned kA = 0xAA;
constexpr unsigned kB = 0xCC;
constexpr unsigned kC = 0xF0;
constexpr unsigned kSum = kA ^ kB ^ kC;
constexpr unsigned kCarry = (kA & kB) | (kC & (kA | kB));

// A word is a row of 64 cells. Row y lies in vector y mod kVectors, in lane y div kVectors. So the rows above
// and below a vector's are in the vectors before and after it, and only the first and last need their lanes
// moved.
template <std::size_t Lanes>
struct Vectors {
  static constexpr std::size_t kVectors = kTileSize / Lanes;
  using Vector [[gnu::vector_size(8 * Lanes)]] = std::uint64_t;

  static constexpr std::size_t wordOf(std::size_t row) { return row % kVectors * Lanes + row / kVectors; }

  static void gather(const std::array<const LeafRow*, 4>& leaves, std::size_t plane, std::uint64_t* words) {
#pragma GCC unroll 64
    for (std::size_t y = 0; y < kTileSize; ++y) {
      const std::size_t west = y / kLeafSide * 2;
      const std::size_t row = plane * kLeafSide + y % kLeafSide;
      words[wordOf(y)] = leaves[west][row] | std::uint64_t{leaves[west + 1][row]} << kLeafSide;
    }
  }

  static void scatterMiddle(const std::uint64_t* words, LeafRow* middle) {
#pragma GCC unroll 32
    for (std::size_t y = 0; y < kLeafSide; ++y)
      middle[y] = static_cast<LeafRow>(words[wordOf(y + kLeafSide / 2)] >> kLeafSide / 2);
  }

  template <std::size_t Distance>
  static void rotateLanes(Vector& vector) {
    [&]<std::size_t... Lane>(std::index_sequence<Lane...>) {
      vector = __builtin_shufflevector(vector, vector, ((Lane + Distance) % Lanes)...);
    }(std::make_index_sequence<Lanes>());
  }

  // Bit (a + 2b + 4c) of the function is the output, as in a Gate.
  template <unsigned Function>
  static void gate(Vector& out, const Vector& a, const Vector& b, const Vector& c) {
#ifdef __x86_64__
    if constexpr (Lanes == 8) return ternaryLogic < Function & 255 > (out, a, b, c);
#endif
    Vector withoutC;
    Vector changeByC;
    binaryGate<Function & 15>(withoutC, a, b);
    binaryGate<(Function ^ Function >> 4) & 15>(changeByC, a, b);
    out = withoutC ^ (c & changeByC);
  }

 private:
  template <unsigned Function>
  static void binaryGate(Vector& out, const Vector& a, const Vector& b) {
    constexpr unsigned kEven = (Function & 1) != 0 ? Function ^ 15 : Function;
    out = Vector{};
    if constexpr (kEven == 0b0110) out = a ^ b;
    if constexpr (kEven == 0b1110) out = a | b;
    if constexpr (kEven == 0b1000) out = a & b;
    if constexpr (kEven == 0b0010) out = a & ~b;
    if constexpr (kEven == 0b0100) out = ~a & b;
    if constexpr (kEven == 0b1010) out = a;
    if constexpr (kEven == 0b1100) out = b;
    if constexpr (kEven != Function) out = ~out;
  }

#ifdef __x86_64__
  template <unsigned Function>
  [[gnu::target("avx512f")]] static void ternaryLogic(Vector& out, const Vector& a, const Vector& b,
                                                      const Vector& c) {
    out = reinterpret_cast<Vector>(_mm512_ternarylogic_epi64(
        reinterpret_cast<__m512i>(c), reinterpret_cast<__m512i>(b), reinterpret_cast<__m512i>(a), Function));
  }
#endif
};

// run() has `Body`, and all that it calls, inlined and compiled for the instructions of this width.
template <std::size_t Lanes, auto Body>
struct CompiledFor {
  template <typename... Arguments>
  [[gnu::flatten]] static void run(Arguments... arguments) {
    Body(arguments...);
  }
};

#ifdef __x86_64__
template <auto Body>
struct CompiledFor<4, Body> {
  template <typename... Arguments>
  [[gnu::flatten, gnu::target("avx2")]] static void run(Arguments... arguments) {
    Body(arguments...);
  }
};

template <auto Body>
struct CompiledFor<8, Body> {
  template <typename... Arguments>
  [[gnu::flatten, gnu::target("avx512f")]] static void run(Arguments... arguments) {
    Body(arguments...);
  }
};
#endif

}  // namespace vklife::hashlife
