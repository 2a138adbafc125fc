#pragma once

#include <initializer_list>
#include <memory>
#include <random>
#include <string>
#include <string_view>

#include "sim/engines/registry.hpp"
#include "sim/rules/notation.hpp"

namespace vklife::tests {

// Builds a pattern from rows of '.' (dead) and 'O' (alive).
inline Pattern patternFromRows(std::initializer_list<std::string_view> rows, Point corner = {}) {
  Pattern pattern;
  for (const std::string_view row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x] == 'O') pattern.set(corner + Point{static_cast<std::int64_t>(x), 0}, 1);
    }
    ++corner.y;
  }
  return pattern;
}

// This glider moves one cell right and down every four generations.
inline Pattern glider(Point corner = {}) { return patternFromRows({".O.", "..O", "OOO"}, corner); }

inline Pattern rPentomino() { return patternFromRows({".OO", "OO.", ".O."}); }

inline Pattern united(Pattern cells, const Pattern& more) {
  more.forEachRun([&](const Run& run) { cells.setRun(run); });
  return cells;
}

inline Rule randomRule(std::mt19937& random) {
  const int states = random() % 3 == 0 ? std::array{3, 4, 6, 25, 256}[random() % 5] : 2;
  if (random() % 2 == 0) {
    const auto counts = [&] { return static_cast<std::uint32_t>(random() % 512); };
    return ruleFromCounts({counts() & (states == 2 ? ~0U : ~1U), counts()}, states);
  }
  BlockTable table;
  for (std::size_t block = states == 2 ? 0 : 1; block < table.size(); ++block)
    table[block] = random() % 3 == 0;
  return {"a random table", table, states};
}

// Returns a rule in which the next state depends on the cell's own, and on a sum over its neighbours modulo
// `sums`. That keeps the rule's tree small.
inline Rule randomTable(std::mt19937& random, int states, std::size_t inputs, std::uint64_t sums = 7) {
  std::vector<std::size_t> cells{4, 3, 5, 1, 7, 0, 8, 2, 6};
  cells.resize(inputs);
  const std::uint64_t seed = random();
  const auto expand = [&](std::uint64_t key, std::size_t depth, std::span<std::uint64_t> next) {
    for (std::uint64_t state = 0; state < next.size(); ++state) {
      const std::uint64_t sum = (key + (state == 0 ? 0 : absorb(seed + depth, state) % sums)) % sums;
      next[state] = depth == 0 ? state * sums : key / sums * sums + sum;
      if (depth + 1 == inputs && next[state] != 0) next[state] = absorb(seed, next[state]) % next.size();
    }
  };
  return {"a random table", TableRule{RuleTree(states, cells, 0, expand)}};
}

// About half of the cells are in state 1, and a tenth in any state.
inline Pattern soupOfStates(std::mt19937& random, const Rect& region, int states) {
  Pattern cells;
  for (std::int64_t y = region.y; y < region.bottom(); ++y) {
    for (std::int64_t x = region.x; x < region.right(); ++x) {
      // The operands of % may be evaluated in either order, and UBSan changes it. A separate statement keeps
      // the soup the same in every build.
      const auto draw = random();
      cells.set({x, y}, static_cast<State>(draw % (random() % 10 == 0 ? static_cast<unsigned>(states) : 2)));
    }
  }
  return cells;
}

// Creates an engine from a rule and its grid, such as "B3/S23:T40,30".
inline std::unique_ptr<Engine> engineFor(EngineKind kind, gpu::Device* device, const std::string& rule,
                                         const Tuning& tuning = {}, const EditedShaders& edits = {}) {
  const ParsedRule parsed = parseRule(rule);
  return createEngine(kind, device, parsed.rule, parsed.topology.value_or(Topology{}), tuning, edits);
}

inline std::unique_ptr<Engine> referenceFor(const Engine& engine) {
  return createEngine(kCpuEngine, nullptr, engine.rule(), engine.topology());
}

// Returns the area to fill: all of a finite grid, or a patch of an infinite one.
inline Rect soupArea(const Topology& topology) {
  return topology.finite() ? topology.area() : intersection(topology.area(), {-70, -50, 140, 100});
}

}  // namespace vklife::tests
