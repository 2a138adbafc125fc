// Aiming gliders, cleaning up and chaining stages. tests/program/collide_test.py has the commands.

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <tuple>

#include "sim/search/collisions/glider.hpp"
#include "sim/search/collisions/hits.hpp"
#include "sim/synthesis/cleanup.hpp"
#include "sim/synthesis/stages.hpp"
#include "tests/census/support.hpp"
#include "tests/support/required.hpp"

namespace vklife::tests {
namespace {

// Runs two sets of cells together and apart, and returns the first generation after which that differs.
std::optional<std::int64_t> firstInteractionByRunning(Shape some, Shape others, const BlockTable& rule,
                                                      std::int64_t generations) {
  for (std::int64_t generation = 0; generation < generations; ++generation) {
    const Shape together = unionOf(some, others);
    if (together.size() < some.size() + others.size()) return generation;
    some = nextGeneration(some, rule);
    others = nextGeneration(others, rule);
    if (nextGeneration(together, rule) != unionOf(some, others)) return generation;
  }
  return std::nullopt;
}

TEST_CASE("Two bodies meet in the generation in which running them says that they do") {
  const auto [ruleName, target] = GENERATE(table<const char*, const char*>(
      {{"B3/S23", kPentadecathlon}, {"B3/S23", "xq4_6frc"}, {"B368/S245", "xs4_252"}}));
  const Rule rule = parseRule(ruleName).rule;
  const BlockTable& blocks = rule.lifeLike().table();
  const BodyTable table(rule, cycleOfGlider(rule, gliderOf(rule)),
                        findShortCycle(shapeFrom(target), blocks, 15));
  std::mt19937 random(1);
  const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
  int meetings = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Body body{below(table.poseCount()), {-3, 2}};
    Body glider{below(16), {}};
    glider.corner.x = std::int64_t{below(17)} - 10;
    glider.corner.y = std::int64_t{below(17)} - 6;
    CAPTURE(ruleName, target, trial);
    constexpr std::int64_t kBefore = 120;
    std::optional<std::int64_t> expected =
        firstInteractionByRunning(table.cellsOf(std::array{body}, -kBefore),
                                  table.cellsOf(std::array{glider}, -kBefore), blocks, 2 * kBefore);
    const std::int64_t interaction = table.meetingOf(body, glider).interaction;
    if (interaction == Meeting::kAlways) {
      CHECK(expected.value_or(kBefore) < 8);
    } else {
      CHECK(interaction == (expected ? *expected - kBefore : Meeting::kNever));
    }
    meetings += expected ? 1 : 0;
  }
  CHECK(meetings > 10);
}

TEST_CASE("The hits on a reaction are the gliders that running shows to be so") {
  const RecipeRunner runner((Rule()));
  const BodyTable& table = runner.table();
  const Collisions pairs(Rule(), {runner.glider(), 2});
  const std::vector<Body> pair = required(runner.glidersIn(shapeOf(pairs.startOf(10))));
  constexpr std::int64_t kGenerations = 6;
  constexpr std::int64_t kBefore = 40;
  using Found = std::tuple<std::int64_t, std::int64_t, std::int64_t>;
  std::set<Found> expected;
  const Rect near = boundsOf(table.cellsOf(pair)).grown(9);
  for (Point at = near.corner(); at.y < near.bottom(); ++at.y) {
    for (at.x = near.x; at.x < near.right(); ++at.x) {
      const auto generation = firstInteractionByRunning(table.cellsOf(pair, -kBefore),
                                                        table.cellsOf(std::array{Body{5, at}}, -kBefore),
                                                        table.rule(), kBefore + kGenerations);
      if (generation >= kBefore) expected.emplace(at.x, at.y, required(generation) - kBefore);
    }
  }
  std::set<Found> found;
  for (const auto& [body, generation] : Reaction(table, pair, kGenerations).hits(BodyTable::Kind::Glider)) {
    if (body.pose == 5) found.emplace(body.x, body.y, generation);
  }
  CHECK(expected.size() > 10);
  CHECK(found == expected);
}

// Moves the gliders far back, runs them on the reference engine, and returns whether only that is left.
bool leavesOnly(const Recipe& recipe, const std::string& stillLife, const RecipeRunner& runner) {
  constexpr std::int64_t kEarlier = 40;
  const std::unique_ptr<Engine> reference = engineFor(kCpuEngine, nullptr, "B3/S23");
  reference->write(patternOf(runner.table().cellsOf(recipe.gliders, -kEarlier)));
  reference->advance(recipe.fate.lifespan + kEarlier);
  return isCongruent(shapeOf(reference->read(kEverywhere)), shapeFrom(stillLife));
}

TEST_CASE("A dirty recipe is cleaned up, and a stage follows a clean one") {
  RecipeRunner runner((Rule()));
  const CancelCallback never = [] { return false; };
  const Collisions pairs(Rule(), {runner.glider(), 2});
  const Haul haul = searched({Rule(), pairs}, {0, 100});
  const auto cleanestFor = [&](const char* apgcode) {
    return required(
        runner.run(required(runner.glidersIn(pairs.recipeOf(haul.objects.at(apgcode).bestSample())))));
  };

  // Two gliders make a tub only among other objects.
  const Recipe dirty = cleanestFor("xs4_252");
  CHECK(dirty.fate.objects.size() > 1);
  CHECK(leavesOnly(required(cleanedUp(dirty, "xs4_252", 8, runner, never)), "xs4_252", runner));
  CHECK_FALSE(cleanedUp(dirty, "xs4_252", 2, runner, never));

  // One glider turns a pond into a ship.
  const Collisions hits(Rule(), {runner.glider(), 1, shapeFrom("xs8_6996")});
  const Shape stage = hits.recipeOf(searched({Rule(), hits}, {0, 100}).objects.at("xs6_356").bestSample());
  const Recipe ship = required(followedBy(cleanestFor("xs8_6996"), stage, "xs6_356", 0, runner));
  CHECK(ship.gliders.size() == 3);
  CHECK(leavesOnly(ship, "xs6_356", runner));
  CHECK_FALSE(followedBy(cleanestFor("xs4_33"), stage, "xs6_356", 0, runner));
}

TEST_CASE("A ship that catches another long after the first deadline is not counted as it stands") {
  const auto eastbound = [](const char* apgcode, std::int64_t x) {
    const Cycle ship = required(cycleOfCode(Rule(), apgcode));
    const auto* map = std::ranges::find_if(kSquareSymmetries,
                                           [&](const LinearMap& turn) { return turn(ship.shift).x > 0; });
    return moved(normalized(oriented(ship.phases.front(), *map)), {x, 0});
  };
  // The loafer gains 3 cells on the copperhead in every 70 generations.
  const auto chaseOver = [&](std::int64_t cells) {
    return ashOf(together({eastbound("xq7_3nw17862z6952", 0), eastbound("xq10_o5995ozes88sezw33", cells)}));
  };
  CHECK_FALSE(chaseOver(30).contains("xq7_3nw17862z6952"));
  CHECK(chaseOver(30 + 3 * 700) == chaseOver(30));
  CHECK(chaseOver(30 + 3 * 7000).contains("PATHOLOGICAL"));
}

TEST_CASE("Threads that share a table of collisions count the same as one") {
  const auto census = [](unsigned threads) {
    const Collisions collisions(Rule(), {"xq4_153", 3, shapeFrom("xs4_33"), "threads"});
    return searched({Rule(), collisions}, {0, 150}, {nullptr, threads}).objects;
  };
  CHECK(census(3) == census(1));
}

}  // namespace
}  // namespace vklife::tests
