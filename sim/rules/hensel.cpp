#include "sim/rules/hensel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "sim/rules/rule.hpp"

namespace vklife {
namespace {

constexpr unsigned kNw = 256, kN = 128, kNe = 64, kW = 32, kE = 8, kSw = 4, kS = 2, kSe = 1;
constexpr std::array<unsigned, 8> kClockwise{kN, kNe, kE, kSe, kS, kSw, kW, kNw};

constexpr std::array<std::string_view, 5> kLetters{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};

// Each letter above has one example. The arrangements of counts over 4 are the complements of these.
constexpr std::array<std::array<unsigned, 13>, 5> kExamples{{
    {},
    {kNe, kN},
    {kN | kNe, kNe | kSe, kN | kE, kN | kS, kN | kSe, kNe | kSw},
    {kN | kNe | kE, kNe | kSe | kSw, kN | kE | kS, kNe | kE | kSe, kN | kE | kSe, kN | kE | kSw,
     kN | kNe | kSe, kN | kNe | kSw, kN | kNe | kS, kN | kSe | kSw},
    {kN | kNe | kE | kSe, kNe | kSe | kSw | kNw, kN | kE | kS | kW, kN | kNe | kSe | kS, kN | kE | kS | kSw,
     kN | kE | kSe | kSw, kNe | kE | kSe | kSw, kN | kNe | kE | kSw, kN | kNe | kE | kS, kN | kSe | kS | kSw,
     kNe | kE | kS | kSw, kN | kNe | kSe | kSw, kN | kNe | kS | kSw},
}};

constexpr unsigned transformed(unsigned block, std::size_t quarterTurns, bool mirrored) {
  unsigned result = 0;
  for (std::size_t i = 0; i < kClockwise.size(); ++i) {
    if ((block & kClockwise[i]) != 0) result |= kClockwise[((mirrored ? 8 - i : i) + 2 * quarterTurns) % 8];
  }
  return result;
}

constexpr std::array<std::uint8_t, 512> indexOfEveryBlock() {
  std::array<std::uint8_t, 512> indices{};
  for (std::size_t count = 1; count < kLetters.size(); ++count) {
    for (std::size_t letter = 0; letter < kLetters[count].size(); ++letter) {
      for (std::size_t symmetry = 0; symmetry < 8; ++symmetry) {
        const unsigned block = transformed(kExamples[count][letter], symmetry / 2, symmetry % 2 != 0);
        indices[block] = static_cast<std::uint8_t>(letter);
        if (count < 4) indices[block ^ kMooreNeighbors] = indices[block];
      }
    }
  }
  return indices;
}

constexpr std::array<std::uint8_t, 512> kIndices = indexOfEveryBlock();

}  // namespace

std::string_view henselLetters(int count) {
  return kLetters.at(static_cast<std::size_t>(std::min(count, 8 - count)));
}

unsigned allArrangements(int count) {
  return (1U << std::max<std::size_t>(henselLetters(count).size(), 1)) - 1;
}

int henselIndex(unsigned block) { return kIndices[block & kMooreNeighbors]; }

}  // namespace vklife
