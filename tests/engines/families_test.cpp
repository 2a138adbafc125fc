// Rule tables and range rules, on every engine that takes them.

#include <algorithm>

#include <fmt/format.h>

#include "sim/engines/circuits/factored_table.hpp"
#include "sim/engines/packed/packed_engine.hpp"
#include "sim/rules/neighborhoods.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

// Returns the reference's population after the first stretch.
Count compareFamily(TestDevice& device, const Rule& rule, const Topology& grid, const Pattern& cells,
                    std::initializer_list<std::uint64_t> stretches) {
  const auto reference = createEngine(kCpuEngine, nullptr, rule, grid);
  std::vector<std::pair<EngineKind, std::unique_ptr<Engine>>> others;
  for (const EngineInfo& info : engines()) {
    if (info.kind != kCpuEngine && whyUnsupported(info.kind, rule, grid, device.info()).empty())
      others.emplace_back(info.kind, createEngine(info.kind, device.get(), rule, grid)).second->write(cells);
  }
  REQUIRE_FALSE(others.empty());
  reference->write(cells);
  std::optional<Count> population;
  for (const std::uint64_t generations : stretches) {
    reference->advance(generations);
    if (!population) population = reference->summarize(kEverywhere).population;
    for (const auto& [kind, engine] : others) {
      engine->advance(generations);
      INFO(kind.name << ", " << rule.name().substr(0, 80) << grid.suffix() << " of " << rule.states()
                     << " states, generation " << engine->generation());
      REQUIRE(engine->read(kEverywhere) == reference->read(kEverywhere));
      REQUIRE(engine->summarize(kEverywhere) == reference->summarize(kEverywhere));
    }
  }
  return population.value_or(0);
}

Topology gridNumbered(std::mt19937& random, std::size_t number, unsigned least) {
  const auto width = least + random() % 130;
  const auto height = least + random() % 60;
  const std::array suffixes{fmt::format("T{},{}", width, height),  std::string("P0,0"),
                            fmt::format("P{},{}", width, height),  fmt::format("T{}+3,{}", width, height),
                            fmt::format("K{}*,{}", width, height), std::string("P0,0"),
                            fmt::format("C{},{}", width, height),  fmt::format("S{}", height),
                            fmt::format("T{},{}+2", width, height)};
  return parseGrid(suffixes.at(number % suffixes.size()));
}

TEST_CASE("Random rule tables give the reference's cells") {
  TestDevice device;
  std::mt19937 random(20261227);
  for (std::size_t trial = 0; trial < 10; ++trial) {
    // The smaller ones become circuits, and the larger ones stay trees.
    const Rule rule = randomTable(random, std::array{2, 4, 3, 11, 256}.at(trial % 5), 3 + 2 * (trial % 4),
                                  trial % 5 < 2 ? 3 : 7);
    const Topology grid = trial == 9 ? parseGrid("T0,21") : gridNumbered(random, trial, 1);
    CHECK(compareFamily(device, rule, grid, soupOfStates(random, soupArea(grid), rule.states()), {1, 18}) >
          0);
  }
}

TEST_CASE("The built-in tables give the reference's cells") {
  TestDevice device;
  std::mt19937 random(2);
  for (const char* name : {"WireWorld", "LifeSuper", "B2/S34HHistory:T70,33", "Hutton32:P65,64"}) {
    const ParsedRule parsed = parseRule(name);
    const Topology grid = parsed.topology.value_or(Topology{});
    const Pattern soup = soupOfStates(random, soupArea(grid), parsed.rule.states());
    CHECK(compareFamily(device, parsed.rule, grid, soup, {2, 17}) > 0);
  }
}

// Every state below `states` is equally likely.
Pattern evenSoup(std::mt19937& random, const Rect& area, unsigned states) {
  Pattern cells;
  for (std::int64_t y = area.y; y < area.bottom(); ++y) {
    for (std::int64_t x = area.x; x < area.right(); ++x)
      cells.set({x, y}, static_cast<State>(random() % states));
  }
  return cells;
}

// Also compares each generation's population, so only the kernels that count are built.
void comparePacked(Engine& engine, const Pattern& cells, std::uint64_t generations) {
  INFO(engine.rule().name() << engine.topology().suffix());
  REQUIRE(dynamic_cast<PackedEngine*>(&engine) != nullptr);
  const auto reference = referenceFor(engine);
  const auto populationsOn = [&](Engine& each) {
    each.fill(kEverywhere, {});
    each.write(cells);
    Trace trace;
    each.advance(generations, trace);
    std::vector<Count> populations(trace.generations.size());
    std::ranges::transform(trace.generations, populations.begin(), &Summary::population);
    return populations;
  };
  CHECK(populationsOn(engine) == populationsOn(*reference));
  CHECK(engine.read(kEverywhere) == reference->read(kEverywhere));
}

TEST_CASE("Tables that are Life-like underneath run on both packed kernels", "[thorough][gpu-shapes]") {
  TestDevice device(pretendToBeGpu);
  const PackedShape shape = GENERATE(PackedShape{2, 64, 1}, PackedShape{8, 128, 0, 2});
  std::mt19937 random(5);
  for (const char* rule : {"WireWorld:T256,40", "LifeHistory:P301,75", "B2/S34HHistory:K130*,40"}) {
    const auto engine = engineFor(kPackedEngine, device.get(), rule, {{}, shape});
    comparePacked(*engine, soupOfStates(random, engine->topology().area(), engine->rule().states()), 8);
  }
}

TEST_CASE("A Super rule's logic is right for every state, and so is its shortcut", "[thorough][gpu-shapes]") {
  TestDevice device([](gpu::DeviceInfo& info) {
    pretendToBeGpu(info);
    info.laneRegisters = 256;
  });
  std::mt19937 random(6);
  const auto engine = engineFor(kPackedEngine, device.get(), "LifeSuper:T384,256");
  // Each of the 455 sets of three parents has several children in such a soup.
  for (const unsigned states : {26U, 8U})
    comparePacked(*engine, evenSoup(random, engine->topology().area(), states), 2);
}

// The next state is a random function of a cell's own, of whether states 1 and 2 are among its neighbours,
// and of whether it has two or three in state 3. With `countsOnes`, it also matters how many are in state 1.
Rule tableWithTwoFlags(std::uint64_t seed, bool countsOnes) {
  // The key has a byte for the cell's state, and one for its number of neighbours in each of states 1 to 3.
  const auto expand = [&](std::uint64_t key, std::size_t depth, std::span<std::uint64_t> next) {
    for (std::uint64_t state = 0; state < next.size(); ++state) {
      const bool counted = state >= 1 && state <= 3;
      next[state] = depth == 0 ? state : key + (counted ? std::uint64_t{1} << 8 * state : 0);
      if (depth < 8) continue;
      const auto count = [all = next[state]](int which) { return all >> 8 * which & 255; };
      const std::uint64_t seen = count(0) << 4 | std::min<std::uint64_t>(count(1), countsOnes ? 2 : 1) << 2 |
                                 (count(2) > 0 ? 2U : 0U) | (count(3) / 2 == 1 ? 1U : 0U);
      // Without flags, living always makes a difference. A cell that raises a flag ignores that flag.
      const std::uint64_t ownFlag = count(0) == 1 ? 12 : count(0) == 2 ? 2 : 0;
      next[state] = (seen & 14 & ~ownFlag) == 0 ? (count(0) + 3 * (seen & 1)) % next.size()
                                                : absorb(seed, seen & ~ownFlag) % next.size();
    }
  };
  return {"a table with flags", TableRule{RuleTree(6, {4, 3, 5, 1, 7, 0, 8, 2, 6}, 0, expand)}};
}

TEST_CASE("A table is factored only if its other states matter just by being near") {
  CHECK_FALSE(factorTable(*tableWithTwoFlags(1, true).tableRule().tree()).has_value());
  TestDevice device;
  std::mt19937 random(7);
  const Topology grid = parseGrid("C150,40");
  comparePacked(*createEngine(kPackedEngine, device.get(), tableWithTwoFlags(1, false), grid,
                              {{}, PackedShape{2, 64, 1}}),
                evenSoup(random, grid.area(), 6), 6);
}

// The cells live by whether the sum is in one of a few bands around what a half-full soup gives.
Rule lively(std::mt19937& random, const std::string& shape, int range, int states, bool birthAtZero) {
  const WeightedNeighborhood neighborhood = parseNeighborhood(shape, range, states);
  const RangeRule plain(neighborhood, {});
  const std::int64_t usual = std::max<std::int64_t>((plain.minSum() + plain.maxSum()) / 2, 3);
  const auto bands = [&] {
    const auto jitter = static_cast<std::int64_t>(random() % 3);
    return Intervals{
        {1, 2 + usual / 8, 3 + usual / 5, 2 + usual + jitter, 6 + usual + jitter, 9 + 2 * usual}};
  };
  RangeRule::Outcomes outcomes{bands(), bands()};
  if (birthAtZero) outcomes.birth.edges.front() = 0;
  return {fmt::format("R{},N{}", range, shape), RangeRule(neighborhood, outcomes)};
}

TEST_CASE("Random range rules of every shape give the reference's cells") {
  TestDevice device;
  std::mt19937 random(20261228);
  std::size_t trial = 0;
  for (const std::string shape :
       {"M", "N", "C", "2", "B", "D", "+", "X", "*", "#", "H", "A", "3", "L", "G", "@9C5E17", "@9C5E17L",
        "W1A23410293B1122334C102134", "W1A23410293B1122334C102134,021"}) {
    const int range = shape.size() > 1 ? 2 : std::array{1, 3, 6, 11}.at(random() % 4);
    const int states = shape.ends_with("021") ? 3 : std::array{2, 2, 5}.at(trial % 3);
    const Rule rule = lively(random, shape, range, states, trial % 3 == 1 && states == 2);
    const Topology grid = gridNumbered(random, trial++, 2 * static_cast<unsigned>(rule.range()));
    CHECK(compareFamily(device, rule, grid, soupOfStates(random, soupArea(grid), states), {1, 4}) > 0);
  }
}

TEST_CASE("Long ranges give the reference's cells, in short strips and in several patches") {
  TestDevice device([](gpu::DeviceInfo& info) {
    info.type = gpu::DeviceType::Discrete;
    info.computeUnits = 2;
  });
  std::mt19937 random(3);
  for (const auto& [shape, range, grid] :
       std::vector<std::tuple<const char*, int, const char*>>{{"M", 8, "T97,40"},
                                                              {"M", 31, "P150,200"},
                                                              {"M", 32, "T64,64"},
                                                              {"M", 130, "T270,261"},
                                                              {"C", 55, "T120,530"},
                                                              {"D", 60, "P130,121"},
                                                              {"L", 1, "T8230,6"}}) {
    const Topology topology = parseGrid(grid);
    CHECK(compareFamily(device, lively(random, shape, range, 2, false), topology,
                        soupOfStates(random, topology.area(), 2), {1, 1}) > 0);
  }
}

TEST_CASE("On the unbounded plane, a range rule's growth is never cut off, and far groups run apart") {
  TestDevice device;
  // A lone cell spreads at the speed of light.
  const Rule rule = parseRule("R40,C0,S,B1,N+").rule;
  Pattern cells;
  for (const Point cell : {Point{0, 0}, Point{1500, -700}, Point{-(std::int64_t{1} << 50), 77}})
    cells.set(cell, 1);
  CHECK(compareFamily(device, rule, {}, cells, {1, 6}) > 3);
}

TEST_CASE("The reference's taps give the sum over the whole neighbourhood, and B0 its true cells") {
  std::mt19937 random(4);
  const Topology grid = Topology::torus({24, 20});
  for (const char* shape :
       {"C", "B", "3", "L", "G", "W1A23410293B1122334C102134", "W1A23410293B1122334C102134,13L"}) {
    const WeightedNeighborhood neighborhood = parseNeighborhood(shape, 2, 2);
    // A full neighbourhood dies, so the field is the true one in even generations.
    const std::int64_t full = RangeRule(neighborhood, {}).maxSum();
    const RangeRule::Outcomes outcomes{{{0, 3, 9, 17, 30, 80}}, {{2, 3, full / 2 + 1, full / 2 + 3}}};
    const Rule rule("a rule with B0", RangeRule(neighborhood, outcomes));
    const auto engine = createEngine(kCpuEngine, nullptr, rule, grid);
    Pattern cells = soupOfStates(random, grid.area(), 2);
    engine->write(cells);
    engine->advance(2);
    for (int generation = 0; generation < 2; ++generation) {
      Pattern next;
      for (std::int64_t index = 0; index < 480; ++index) {
        const Point cell = grid.area().corner() + Point{index % 24, index / 24};
        const int down =
            neighborhood.lattice == Lattice::Triangular && (index + index / 24) % 2 != 0 ? -1 : 1;
        std::int64_t sum = 0;
        for (int dy = -rule.range(); dy <= rule.range(); ++dy) {
          for (int dx = -rule.range(); dx <= rule.range(); ++dx) {
            const State state = cells.get(grid.resolve(cell + Point{dx, dy}).value_or(cell));
            sum += std::int64_t{neighborhood.weightAt(dx, down * dy)} * neighborhood.stateWeights[state];
          }
        }
        next.set(cell, (cells.get(cell) == 0 ? outcomes.birth : outcomes.survival).contains(sum) ? 1 : 0);
      }
      cells = next;
    }
    INFO(shape);
    CHECK(engine->read(kEverywhere) == cells);
  }
}

}  // namespace
}  // namespace vklife::tests
