// Rules that are spelt as lists of neighbour counts: B3/S23, 23/3, B2-a/S12, 345/2/4, B2/S34H.

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/hensel.hpp"
#include "sim/rules/notation.hpp"
#include "sim/rules/rule_spellings.hpp"

namespace vklife {
namespace {

struct Neighborhood {
  unsigned cells;
  std::string_view suffix;
  std::string_view name;
};

constexpr Neighborhood kMoore{kMooreNeighbors, "", "Moore"};
constexpr Neighborhood kHexagonal{kHexagonalNeighbors, "H", "hexagonal"};
constexpr Neighborhood kVonNeumann{kVonNeumannNeighbors, "V", "von Neumann"};

// For each neighbour count, a mask with one bit per Hensel letter.
using Arrangements = std::array<unsigned, 9>;

unsigned parseLetters(std::string_view letters, int count) {
  const bool inverted = takePrefix(letters, "-");
  const std::string_view known = henselLetters(count);
  unsigned chosen = 0;
  for (const char letter : letters) {
    const std::size_t index = known.find(letter);
    if (index == std::string_view::npos) {
      throw InputError(fmt::format("{} cannot follow {}, which takes {}{}", inQuotes({&letter, 1}), count,
                                   known.empty() ? "no letters" : "the letters ", known));
    }
    chosen |= 1U << index;
  }
  return inverted || letters.empty() ? allArrangements(count) & ~chosen : chosen;
}

Arrangements parseList(std::string_view list, const Neighborhood& neighborhood) {
  Arrangements result{};
  const int maxCount = std::popcount(neighborhood.cells);
  while (!list.empty()) {
    if (!isDigit(list.front())) {
      throw InputError(fmt::format("expected a neighbour count in place of {}", inQuotes(list)));
    }
    const int count = list.front() - '0';
    if (count > maxCount) {
      throw InputError(fmt::format("a cell cannot have {} neighbours: the {} neighbourhood has {}", count,
                                   neighborhood.name, maxCount));
    }
    const std::string_view letters = list.substr(1, list.find_first_of("0123456789", 1) - 1);
    if (!letters.empty() && neighborhood.cells != kMooreNeighbors) {
      throw InputError(fmt::format("letters after a count are not supported in {} rules", neighborhood.name));
    }
    result[static_cast<std::size_t>(count)] |= parseLetters(letters, count);
    list.remove_prefix(1 + letters.size());
  }
  return result;
}

// Like Golly, this lists either the letters that are present or, after a minus, those that are absent,
// whichever is shorter. A tie goes to the first form.
std::string formatList(const Arrangements& list) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    const unsigned chosen = list[static_cast<std::size_t>(count)];
    if (chosen == 0) continue;
    text += static_cast<char>('0' + count);
    if (chosen == allArrangements(count)) continue;
    std::string present;
    std::string absent = "-";
    const std::string_view letters = henselLetters(count);
    for (std::size_t i = 0; i < letters.size(); ++i)
      ((chosen >> i & 1) != 0 ? present : absent) += letters[i];
    text += absent.size() < present.size() ? absent : present;
  }
  return text;
}

Rule makeRule(const Arrangements& birth, const Arrangements& survival, const Neighborhood& neighborhood,
              int states) {
  BlockTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    const unsigned neighbors = block & neighborhood.cells;
    const Arrangements& list = (block & kCenterBit) != 0 ? survival : birth;
    table[block] =
        (list[static_cast<std::size_t>(std::popcount(neighbors))] >> henselIndex(neighbors) & 1) != 0;
  }
  const std::string name = states == 2
                               ? fmt::format("B{}/S{}", formatList(birth), formatList(survival))
                               : fmt::format("{}/{}/{}", formatList(survival), formatList(birth), states);
  return Rule(name + std::string(neighborhood.suffix), table, states, neighborhood.cells);
}

// Removes the V or H, which comes at the end of the rule or just before the number of states.
Neighborhood takeNeighborhood(std::string& text) {
  const std::size_t at = text.find_first_of("vh");
  if (at == std::string::npos) return kMoore;
  const Neighborhood neighborhood = text[at] == 'v' ? kVonNeumann : kHexagonal;
  text.erase(at, 1);
  const std::string_view after = std::string_view(text).substr(at);
  if (!after.empty() && (after.front() != '/' || !consistsOf(after.substr(1), "cg0123456789"))) {
    throw InputError(fmt::format("{} belongs at the end of the rule", neighborhood.suffix));
  }
  return neighborhood;
}

// A part ends at a slash, or where B, S or G starts the next. C cannot, since it is also a Hensel letter.
std::vector<std::string_view> splitParts(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const bool separator = i == text.size() || text[i] == '/' || text[i] == '_';
    if (separator || (i > start && consistsOf(text.substr(i, 1), "bsg"))) {
      if (parts.size() == 3) throw InputError("a rule has at most three parts: births, survivals and states");
      parts.push_back(text.substr(start, i - start));
      start = separator ? i + 1 : i;
    }
  }
  return parts;
}

struct Parts {
  std::optional<std::string_view> survival;
  std::optional<std::string_view> birth;
  std::optional<std::string_view> states;
};

// A part that starts with B, S, C or G is identified by that letter. The others fill the remaining places in
// the order S/B/C.
Parts assignParts(const std::vector<std::string_view>& texts) {
  Parts parts;
  std::vector<std::string_view> unlabeled;
  for (const std::string_view text : texts) {
    if (text.empty() || !consistsOf(text.substr(0, 1), "bscg")) {
      unlabeled.push_back(text);
      continue;
    }
    auto& part = text.front() == 'b' ? parts.birth : text.front() == 's' ? parts.survival : parts.states;
    if (part) throw InputError(fmt::format("{} repeats a part of the rule", inQuotes(text)));
    part = text.substr(1);
  }
  if (!parts.birth && !parts.survival && unlabeled.size() < 2) {
    throw InputError("a rule needs births and survivals, as in B3/S23");
  }
  for (const std::string_view text : unlabeled) {
    (!parts.survival ? parts.survival : !parts.birth ? parts.birth : parts.states) = text;
  }
  return parts;
}

}  // namespace

int parseStateCount(std::string_view text) {
  if (!takePrefix(text, "c")) takePrefix(text, "g");
  const std::optional<std::int64_t> states = takeInteger(text, kMaxStates, "the number of states");
  if (!states || *states < 2 || !text.empty()) throw InputError("the number of states must be 2 to 256");
  return static_cast<int>(*states);
}

Rule parseCountRule(std::string_view text) {
  std::string lower = lowercase(text);
  const Neighborhood neighborhood = takeNeighborhood(lower);
  const Parts parts = assignParts(splitParts(lower));
  const Arrangements birth = parseList(parts.birth.value_or(""), neighborhood);
  const Arrangements survival = parseList(parts.survival.value_or(""), neighborhood);
  return makeRule(birth, survival, neighborhood, parts.states ? parseStateCount(*parts.states) : 2);
}

Rule ruleFromCounts(NeighborCounts counts, int states) {
  const auto listOf = [](std::uint32_t mask) {
    Arrangements list{};
    for (std::size_t count = 0; count < list.size(); ++count) {
      if ((mask >> count & 1) != 0) list[count] = allArrangements(static_cast<int>(count));
    }
    return list;
  };
  return makeRule(listOf(counts.birth), listOf(counts.survival), kMoore, states);
}

}  // namespace vklife
