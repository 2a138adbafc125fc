#include "sim/session/simulation.hpp"

#include "sim/gpu/errors.hpp"
#include "sim/session/pacer.hpp"
#include "tests/support/edited_kernel.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

InitialState soupOn(const Topology& grid) {
  return {{{}, {}, grid, 7, {}}, {Filling{soupArea(grid), {0.4, 1}}}};
}

Summary summaryOf(Simulation& simulation) { return simulation.engine().summarize(kEverywhere); }

TEST_CASE("Switching engines and devices keeps the cells and the generation") {
  TestDevice device;
  TestDevice other;
  Simulation simulation(device.shared(), kCellEngine, {}, soupOn(Topology::torus({201, 77})));
  Simulation reference(nullptr, kCpuEngine, {}, soupOn(Topology::torus({201, 77})));
  for (const EngineKind kind : {kPackedEngine, kCpuEngine, kCellEngine}) {
    for (Simulation* each : {&simulation, &reference}) {
      each->engine().advance(9);
      each->seed(std::array{Point{-100, 3}}, {});
    }
    simulation.setEngine(kind);
    if (kind == kPackedEngine) simulation.setDevice(other.shared());
    CHECK(simulation.engineKind() == kind);
    CHECK(summaryOf(simulation) == summaryOf(reference));
  }
  CHECK(simulation.engine().generation() == 7 + 27);
}

TEST_CASE("Reset returns to the start, with the clicks made there and no others") {
  TestDevice device;
  Simulation simulation(device.shared(), std::nullopt, {},
                        soupOn(GENERATE(Topology::plane({90, 60}), Topology{})));
  simulation.seed(std::array{Point{0, 0}}, {4, 1.0});
  const Summary start = summaryOf(simulation);
  simulation.engine().advance(20);
  simulation.seed(std::array{Point{20, 20}}, {4, 1.0});
  simulation.reset();
  CHECK(summaryOf(simulation) == start);
  CHECK(simulation.engine().generation() == 7);
}

TEST_CASE("A finite engine gives an unbounded pattern a roomy torus, and says so") {
  TestDevice device;
  Simulation simulation(device.shared(), std::nullopt, {}, {{glider({1'000'000'000, 0}), {}, {}, 0, {}}});
  CHECK(simulation.engineKind() == kSparseEngine);
  simulation.setEngine(kPackedEngine);
  CHECK(simulation.engine().read(kEverywhere) == glider({-1, -1}));
  CHECK(simulation.engine().topology().area().contains(Rect{-1, -1, 3, 3}.grown(400)));
  CHECK_THAT(simulation.takeNotices().at(0), ContainsSubstring("torus, moved by (-1000000001, -1)"));
}

TEST_CASE("Clicks at the start move with a far pattern") {
  TestDevice device;
  Simulation simulation(device.shared(), std::nullopt, {}, {});
  simulation.seed(std::array{Point{1'000'000, 0}}, {5, 0.5});
  simulation.setEngine(kCellEngine);
  const Summary moved = summaryOf(simulation);
  simulation.reset();
  CHECK(moved.population > 0);
  CHECK(summaryOf(simulation) == moved);
}

TEST_CASE("A broken edit is refused even while another engine runs") {
  TestDevice device;
  Simulation simulation(device.shared(), kPackedEngine, {}, soupOn(Topology::torus({64, 64})));
  Tuning broken;
  broken.cell.editedShaders = {{"game_of_life.comp", "oops"}};
  CHECK_THROWS_AS(simulation.setTuning(broken), gpu::ShaderError);
  CHECK_NOTHROW(simulation.setEngine(kCellEngine));
}

TEST_CASE("A grid that brings in an edited kernel keeps the generations that another engine ran") {
  TestDevice device;
  Tuning edited;
  edited.cell.editedShaders = {{"game_of_life.comp", wrongKernel()}};
  Simulation simulation(device.shared(), kPackedEngine, edited,
                        {{glider(), {}, Topology::torus({40, 40}), 0, {}}});
  simulation.advanceTo(4);
  simulation.setTopology({Edges::Sphere, {40, 40}});
  simulation.advanceTo(5);
  simulation.goTo(4);
  CHECK(simulation.engine().read(kEverywhere) == glider({1, 1}));
}

TEST_CASE("A smaller grid or a rule with fewer states says what it drops") {
  TestDevice device;
  Pattern cells = glider();
  cells.set({30, 0}, 1);
  cells.set({5, 5}, 3);
  Simulation simulation(device.shared(), kCellEngine, {},
                        {{cells, parseRule("23/3/4").rule, Topology::torus({99, 99}), 0, {}}});
  simulation.setTopology(Topology::torus({20, 20}));
  simulation.setRule({});
  CHECK(simulation.engine().read(kEverywhere) == glider());
  CHECK(simulation.takeNotices().size() == 2);
  simulation.reset();
  CHECK(simulation.engine().read(kEverywhere) == glider());
}

TEST_CASE("A grid that does not fit in memory leaves the universe as it was") {
  TestDevice device([](gpu::DeviceInfo& info) { info.memoryBytes = 1 << 22; });
  Simulation simulation(device.shared(), kPackedEngine, {}, soupOn(Topology::torus({64, 64})));
  const Summary before = summaryOf(simulation);
  CHECK_THROWS_AS(simulation.setTopology(Topology::torus({8192, 8192})), gpu::OutOfMemory);
  CHECK(summaryOf(simulation) == before);
}

TEST_CASE("The pacer keeps to its rate, and forgives a stall") {
  const double rate = GENERATE(1.0, 60.0, 1e5);
  Pacer pacer;
  pacer.start(rate, 0);
  double generations = 0;
  while (pacer.nextTime() < 10) {
    const std::uint64_t due = pacer.due(pacer.nextTime() + 1e-4);
    pacer.did(due);
    generations += static_cast<double>(due);
  }
  CHECK(generations == Approx(10 * rate).epsilon(0.01).margin(1));
  CHECK(static_cast<double>(pacer.due(1000)) <= 1 + rate / 2);
}

}  // namespace
}  // namespace vklife::tests
