#include "sim/gpu/errors.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

constexpr double kTileCells = kTileSize * kTileSize;

TEST_CASE("The acorn ends as published") {
  TestDevice device;
  const auto engine = engineFor(kSparseEngine, device.get(), "B3/S23");
  engine->write(drawn({".O.....", "...O...", "OO..OOO"}));
  engine->advance(5206);
  CHECK(engine->summarize(kEverywhere).population == 633);
}

TEST_CASE("Distant gliders cost what near ones do, and leave no tiles behind") {
  TestDevice device;
  const auto engine = engineFor(kSparseEngine, device.get(), "B3/S23");
  // They cross the places where the low word of a coordinate overflows, and where its sign changes.
  const std::array<Point, 3> starts{
      {{-1000, -1000}, {(std::int64_t{1} << 32) - 1000, 0}, {-kCoordinateLimit, kCoordinateLimit}}};
  Pattern expected;
  for (const Point start : starts) {
    engine->write(glider(start));
    glider(start + Point{5000, 5000}).forEachRun([&](const Run& run) { expected.setRun(run); });
  }
  engine->advance(19'000);
  const Work late = engine->advance(1000);
  CHECK(engine->read(kEverywhere) == expected);
  CHECK(engine->summarize(kEverywhere) == summaryOf(expected));
  CHECK(late.cellUpdates / 1000 / kTileCells < 3 * 20);
}

TEST_CASE("Growth at the speed of light is never cut off") {
  TestDevice device;
  const auto engine = engineFor(kSparseEngine, device.get(), "B1/S012345678");
  engine->write(drawn({"O"}, {63, 15}));
  engine->advance(800);
  CHECK(engine->summarize(kEverywhere).bounds == Rect{63, 15, 1, 1}.grown(800));
}

TEST_CASE("When memory runs out, the universe is whole at an earlier generation") {
  const bool bySize = GENERATE(false, true);
  TestDevice device([&](gpu::DeviceInfo& info) {
    (bySize ? info.maxBufferBytes : info.memoryBytes) = bySize ? 40'000 : 1'000'000;
  });
  const auto engine = engineFor(kSparseEngine, device.get(), "B2/S");
  const auto reference = referenceFor(*engine);
  for (Engine* each : {engine.get(), reference.get()}) each->write(drawn({"OO", "O."}));
  REQUIRE_THROWS_AS(engine->advance(100'000), gpu::OutOfMemory);
  REQUIRE(engine->generation() > 0);
  reference->advance(engine->generation().atMost());
  CHECK(engine->read(kEverywhere) == reference->read(kEverywhere));
}

}  // namespace
}  // namespace vklife::tests
