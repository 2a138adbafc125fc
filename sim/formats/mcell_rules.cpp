#include "sim/formats/mcell_rules.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <functional>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {
namespace {

// The weights of a 3x3 block's cells are in reading order.
using Weights = std::array<std::int64_t, 9>;

std::vector<std::string_view> fieldsOf(std::string_view rule) {
  std::vector<std::string_view> fields;
  while (!rule.empty()) {
    const std::string_view field = rule.substr(0, rule.find(','));
    if (!trimmed(field).empty()) fields.push_back(trimmed(field));
    rule.remove_prefix(std::min(rule.size(), field.size() + 1));
  }
  return fields;
}

[[noreturn]] void refuseField(std::string_view field) {
  throw InputError(fmt::format("{} is not part of such an MCell rule", inQuotes(field)));
}

// Returns the number that ends the field, after a key of this many letters.
std::int64_t numberIn(std::string_view field, std::size_t keyLength) {
  std::string_view rest = field.substr(std::min(keyLength, field.size()));
  const std::optional<std::int64_t> number = takeInteger(rest, 1'000'000, "the number");
  if (!number || !rest.empty()) refuseField(field);
  return *number;
}

// Each of these games decides by the centre cell and a weighted sum of the block.
std::string notationOf(const Weights& weights, std::int64_t states,
                       const std::function<bool(bool alive, std::int64_t sum)>& lives) {
  if (states > kMostStates) throw InputError(fmt::format("a rule has at most {} states", kMostStates));
  BlockTable table;
  for (unsigned block = 0; block < table.size(); ++block) {
    std::int64_t sum = 0;
    for (std::size_t cell = 0; cell < weights.size(); ++cell)
      sum += (block >> (8 - cell) & 1U) * weights[cell];
    table[block] = lives((block & kCenterBit) != 0, sum);
  }
  return ruleFromTable(table, static_cast<int>(std::max<std::int64_t>(states, 2))).name();
}

// A rule looks like "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RB4".
std::string weightedLife(std::string_view rule) {
  constexpr std::array<std::string_view, 9> kCells{"nw", "nn", "ne", "ww", "me", "ee", "sw", "ss", "se"};
  Weights weights{1, 1, 1, 1, 0, 1, 1, 1, 1};
  std::int64_t states = 2;
  std::set<std::int64_t> survival;
  std::set<std::int64_t> birth;
  for (const std::string_view field : fieldsOf(rule)) {
    const std::string key = lowercase(field.substr(0, 2));
    if (const auto* cell = std::ranges::find(kCells, key); cell != kCells.end()) {
      weights.at(static_cast<std::size_t>(cell - kCells.begin())) = numberIn(field, 2);
    } else if (key == "hi") {
      states = numberIn(field, 2);
    } else if (key == "rs" || key == "rb") {
      (key == "rs" ? survival : birth).insert(numberIn(field, 2));
    } else {
      refuseField(field);
    }
  }
  // MCell counts a negative sum as 0, and never gives birth at 0.
  return notationOf(weights, states, [&](bool alive, std::int64_t sum) {
    return alive ? survival.contains(std::max<std::int64_t>(sum, 0)) : sum > 0 && birth.contains(sum);
  });
}

// After its key, the field has runs of a for "dead" and b for "alive", such as "S3a2ba".
std::bitset<256> bitsIn(std::string_view field) {
  std::bitset<256> bits;
  std::size_t next = 0;
  for (std::string_view rest = field.substr(1); !rest.empty();) {
    const std::int64_t count = takeInteger(rest, 256, "the count").value_or(1);
    const bool alive = takePrefix(rest, "b");
    if (count < 1 || (!alive && !takePrefix(rest, "a"))) refuseField(field);
    for (std::int64_t done = 0; done < count && next < bits.size(); ++done) bits[next++] = alive;
  }
  return bits;
}

// A rule looks like "C0,NN,Sa3b12a,B3a2b11a". The neighbours are an index's bits, clockwise from north.
std::string generalBinary(std::string_view rule) {
  Weights weights{128, 1, 2, 64, 0, 4, 32, 16, 8};
  std::int64_t states = 2;
  std::bitset<256> survival;
  std::bitset<256> birth;
  for (const std::string_view field : fieldsOf(rule)) {
    const std::string lower = lowercase(field);
    if (lower == "nn") {
      weights = {0, 1, 0, 8, 0, 2, 0, 4, 0};
    } else if (lower.starts_with('c')) {
      states = numberIn(field, 1);
    } else if (lower.starts_with('s') || lower.starts_with('b')) {
      (lower.starts_with('s') ? survival : birth) = bitsIn(field);
    } else if (lower != "nm") {
      refuseField(field);
    }
  }
  return notationOf(weights, states, [&](bool alive, std::int64_t sum) {
    return (alive ? survival : birth)[static_cast<std::size_t>(sum)];
  });
}

// The digits are the totals of the whole block at which its centre lives.
std::string voteForLife(std::string_view rule) {
  if (!consistsOf(rule, "0123456789,/")) refuseField(rule);
  return notationOf({1, 1, 1, 1, 1, 1, 1, 1, 1}, 2, [&](bool /*alive*/, std::int64_t sum) {
    return rule.find(static_cast<char>('0' + sum)) != std::string_view::npos;
  });
}

// The fields are the neighbourhood, whether the centre counts, a more-states flag, and ten entries per state.
std::string rulesTable(std::string_view rule) {
  constexpr std::size_t kHeader = 3;
  constexpr std::size_t kRow = 10;
  std::vector<std::int64_t> numbers;
  for (const std::string_view field : fieldsOf(rule)) numbers.push_back(numberIn(field, 0));
  if (numbers.size() <= kHeader || numbers.size() > kHeader + 2 * kRow ||
      std::any_of(numbers.begin() + kHeader, numbers.end(), [](std::int64_t state) { return state > 1; }))
    throw InputError("MCell's rules tables are supported for two states only");
  numbers.resize(kHeader + 2 * kRow);
  const std::int64_t corner = numbers[0] == 2 ? 0 : 1;
  const std::int64_t center = numbers[1] == 1 ? 1 : 0;
  return notationOf({corner, 1, corner, 1, center, 1, corner, 1, corner}, 2,
                    [&](bool alive, std::int64_t sum) {
                      return (alive || sum > 0) &&
                             numbers[kHeader + (alive ? kRow : 0) + static_cast<std::size_t>(sum)] == 1;
                    });
}

}  // namespace

std::string notationOfMCellRule(std::string_view game, std::string_view rule) {
  const std::string name = lowercase(game);
  if (name.empty() || name == "life" || name == "generations") return std::string(rule);
  if (name == "weighted life") return weightedLife(rule);
  if (name == "general binary") return generalBinary(rule);
  if (name == "vote for life") return voteForLife(rule);
  if (name == "rules table") return rulesTable(rule);
  throw InputError(fmt::format("MCell's {} rules are not supported", inQuotes(game)));
}

}  // namespace vklife
