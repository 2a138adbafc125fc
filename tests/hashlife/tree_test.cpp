// Reading, editing and viewing a tree must agree with flat tiles, and never expand it.

#include <random>

#include "sim/base/errors.hpp"
#include "tests/hashlife/support.hpp"

namespace vklife::tests {
namespace {

// Returns an engine in which every cell within that distance of the origin lives.
std::unique_ptr<HashLifeEngine> solidSquare(const Count& reach) {
  auto engine =
      std::make_unique<HashLifeEngine>(parseRule("B12345678/S012345678").rule, CpuBudget{1, kAmpleMemory});
  engine->write(patternFromRows({"O"}));
  runExactly(*engine, reach);
  return engine;
}

TEST_CASE("Random edits, near and far, give the reference's cells, summaries and views") {
  std::mt19937_64 random(15);
  const auto between = [&](std::int64_t low, std::int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  HashLifeEngine engine(parseRule(GENERATE("B3/S23", "345/2/6")).rule, {1, kAmpleMemory});
  const auto reference = referenceFor(engine);
  for (int edit = 0; edit < 120; ++edit) {
    const Point place =
        std::array{Point{}, Point{kCoordinateLimit - 500, 500 - kCoordinateLimit}}[edit % 4 == 0 ? 1 : 0];
    const Rect region{place.x + between(-150, 100), place.y + between(-150, 100), between(1, 150),
                      between(1, 150)};
    Pattern cells;
    for (int run = 0; run < 30; ++run) {
      cells.setRun({region.corner() + Point{between(0, 70), between(0, 70)}, between(1, 90),
                    static_cast<State>(between(1, engine.rule().states() - 1))});
    }
    const std::int64_t kind = between(0, 20);
    const Soup soup{kind % 2 == 0 ? 0.0 : 0.3, random()};
    for (Engine* each : {static_cast<Engine*>(&engine), reference.get()}) {
      if (kind == 0) each->crop(region);
      if (kind > 0 && kind < 8) each->fill(region, soup);
      if (kind >= 8) each->stamp(cells, static_cast<Blend>(kind % 3));
    }
    INFO("edit " << edit);
    REQUIRE(engine.read(kEverywhere) == reference->read(kEverywhere));
    REQUIRE(engine.read(region.grown(9)) == reference->read(region.grown(9)));
    REQUIRE(engine.summarize(kEverywhere) == reference->summarize(kEverywhere));
    REQUIRE(engine.summarize(region.grown(-3)) == reference->summarize(region.grown(-3)));

    const Viewport viewport = Viewport::covering(region.grown(40), edit % 9);
    REQUIRE(engine.sample(viewport).texels == viewOf(reference->read(kEverywhere), viewport).texels);
  }
}

TEST_CASE("A tree is the same whichever way it was made, and can drop states") {
  Pattern cells = glider({-1000, 63});
  cells.setRun({{60, 0}, 10, 2});
  cells.setRun({{60, 64}, 10, 5});
  const std::shared_ptr<const Quadtree> tree = Cells(cells).asTree();
  CHECK(Cells(tree).flatten() == cells);
  for (const int states : {2, 3, 5, 6, 200}) {
    HashLifeEngine engine(ruleFromCounts({8, 12}, states), {1, kAmpleMemory});
    engine.writeTree(tree);
    Pattern expected = cells;
    expected.limitStates(states);
    CHECK(engine.read(kEverywhere) == expected);
  }
}

TEST_CASE("A tree that is large enough for several threads to copy keeps its cells") {
  std::mt19937_64 random(16);
  Pattern cells;
  // Each square of 64x64 cells has four leaves, and most of them are unique.
  for (std::int64_t i = 0; i < 5000; ++i) {
    Tile::Plane& rows = cells.tileAt({i % 70 * kTileSize, i / 70 * kTileSize}, 1).planes[0];
    rows[5] = rows[40] = i % 10 == 0 ? 1 : random();
    rows[41] = random();
  }
  HashLifeEngine engine(parseRule("B3/S23").rule, {4, kAmpleMemory});
  engine.writeTree(Cells(cells).asTree());
  // An edit makes the engine copy its cells out of the table again.
  engine.stamp(glider({-100, -100}), Blend::Or);
  engine.fill({-200, -200, 200, 200}, {});
  CHECK(engine.summarize(kEverywhere) == summaryOf(cells));
  CHECK(engine.read(kEverywhere) == cells);
}

TEST_CASE("A vast pattern is edited near the origin, and keeps all the rest") {
  const Count reach = Count(1) << GENERATE(61, 62, 300);
  const auto engine = solidSquare(reach);
  const Count all = (2 * reach + 1) * (2 * reach + 1);
  const Rect hole{-5, 1 - kCoordinateLimit, kCoordinateLimit, kCoordinateLimit + 7};
  engine->fill(hole, {});
  engine->stamp(glider({kCoordinateLimit - 3, 100}), Blend::Xor);
  engine->write(glider());
  CHECK(engine->summarize(kEverywhere).population == all - Count(hole.width) * hole.height);
  CHECK(engine->summarize(kEverywhere).bounds == BigRect(Rect::ofCell({})).grown(reach));
  CHECK(engine->read({-5, -5, 12, 12}) == glider());
  CHECK_FALSE(engine->hash());
  CHECK_FALSE(engine->readAtMost(kEverywhere, 1000));
  CHECK_THROWS_AS(engine->read(kEditable), InputError);

  engine->crop({-6, 0, 20, 3});
  CHECK(engine->read(kEverywhere) == patternFromRows({"O......O.", "O.......O", "O.....OOO"}, {-6, 0}));
}

TEST_CASE("A vast pattern is seen whole, and cell by cell at its far corner") {
  const Count reach = Count(1) << 300;
  const auto engine = solidSquare(reach);
  const std::vector<std::uint8_t> corner = engine->view({{reach - 1, reach - 1}, 0, 3, 3}).texels;
  CHECK(corner == std::vector<std::uint8_t>{1, 1, 0, 1, 1, 0, 0, 0, 0});
  const std::vector<std::uint8_t> row = engine->view({{0 - 2 * reach, 0}, 300, 5, 1}).texels;
  CHECK(row == std::vector<std::uint8_t>{0, 255, 255, 1, 0});
  CHECK(engine->view({{0, 0}, 301, 1, 1}).texels[0] == 128);
  CHECK(engine->view({{0, 0}, 5000, 1, 1}).texels[0] == 1);
}

}  // namespace
}  // namespace vklife::tests
