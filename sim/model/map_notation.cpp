// MAP rules: the whole table, in base64.

#include <bit>
#include <cstddef>
#include <string>

#include <fmt/format.h>

#include "sim/model/errors.hpp"
#include "sim/model/geometry.hpp"
#include "sim/model/rule_spellings.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t kBitsPerDigit = 6;

// The bits of `block` that are in `cells`, packed together.
std::size_t entryOf(unsigned block, unsigned cells) {
  std::size_t entry = 0;
  for (unsigned bit = 256; bit != 0; bit >>= 1) {
    if ((cells & bit) != 0) entry = entry * 2 + ((block & bit) != 0 ? 1 : 0);
  }
  return entry;
}

Rule decode(std::string_view digits, unsigned cells, int states) {
  if (const std::size_t bad = digits.find_first_not_of(kBase64); bad != std::string_view::npos) {
    throw InputError(fmt::format("{} is not a base64 character", inQuotes(digits.substr(bad, 1))));
  }
  RuleTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    const std::size_t entry = entryOf(block, cells);
    const std::size_t digit = kBase64.find(digits[entry / kBitsPerDigit]);
    table[block] = (digit >> (kBitsPerDigit - 1 - entry % kBitsPerDigit) & 1) != 0;
  }
  std::string name = "MAP" + std::string(digits);
  // At all three lengths, only the top two bits of the last digit are used.
  name.back() = kBase64[kBase64.find(name.back()) & 0b110000];
  if (states > 2) name += fmt::format("/{}", states);
  return Rule(name, table, states);
}

}  // namespace

Rule parseMapRule(std::string_view text) {
  // A slash is also a digit, so only the length tells where the states begin.
  constexpr std::size_t kLongestStates = std::string_view("/C256").size();
  for (const unsigned neighbors : {kMooreNeighbors, kHexagonalNeighbors, kVonNeumannNeighbors}) {
    const unsigned cells = neighbors | kCenterBit;
    const std::size_t length = divideRoundingUp(std::size_t{1} << std::popcount(cells), kBitsPerDigit);
    if (text.size() < length) continue;
    std::string_view rest = text.substr(length);
    takePrefix(rest, "==");
    if (rest.empty()) return decode(text.substr(0, length), cells, 2);
    if (rest.size() <= kLongestStates && takePrefix(rest, "/")) {
      return decode(text.substr(0, length), cells, parseStateCount(rest));
    }
  }
  throw InputError(fmt::format("MAP takes 86 base64 characters (22 hexagonal, 6 von Neumann), not {}",
                               text.substr(0, text.find('=')).size()));
}

}  // namespace vklife
