// A driver that compiles a kernel wrongly must cost only speed.

#include <algorithm>
#include <array>
#include <random>

#include "sim/gpu/errors.hpp"
#include "tests/support/edited_kernel.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

// Seeds and runs a soup, plainly and then traced, and returns whether all went as on the reference.
bool runsLikeReference(Engine& engine) {
  const auto reference = referenceFor(engine);
  std::mt19937 random(3);
  const Pattern soup = soupOfStates(random, intersection(engine.topology().area(), {-70, -30, 140, 60}),
                                    engine.rule().states());
  const auto populationsOn = [&](Engine& each) {
    each.fill(kEverywhere, {});
    each.setGeneration(0);
    each.write(soup);
    each.activate(std::array{Click{{}, 0}}, {});
    each.advance(9);
    Trace trace;
    each.advance(2, trace);
    std::vector<Count> populations(trace.generations.size());
    std::ranges::transform(trace.generations, populations.begin(), &Summary::population);
    return populations;
  };
  const Viewport viewport{{-8, -8}, 0, 16, 16};
  const auto isAlive = [](std::uint8_t texel) { return texel == 1; };
  return populationsOn(engine) == populationsOn(*reference) &&
         engine.read(kEverywhere) == reference->read(kEverywhere) &&
         std::ranges::equal(engine.view(viewport).texels, reference->view(viewport).texels, {}, isAlive,
                            isAlive);
}

std::string onlyNoticeOf(const TestDevice& device) {
  const std::vector<std::string> notices = device.get()->checks().takeNotices();
  REQUIRE(notices.size() == 1);
  return notices.front();
}

struct FaultyRun {
  EngineKind engine;
  const char* rule;
  const char* kernels;
  const char* remedy;
  std::optional<PackedShape> shape = std::nullopt;
};

void checkRemedyOf(const FaultyRun& run) {
  INFO(run.engine.name << ", " << run.rule << ", " << run.kernels);
  const TestDevice device(pretendToBeGpu);
  if (run.shape && !device.info().shuffles) return;
  const auto create = [&] { return engineFor(run.engine, device.get(), run.rule, {{}, run.shape}); };
  device.get()->compiler().inject({run.kernels});
  REQUIRE_FALSE(runsLikeReference(*create()));
  device.get()->checkKernels({}, {run.kernels});
  CHECK(runsLikeReference(*create()));
  CHECK_THAT(onlyNoticeOf(device), ContainsSubstring(run.remedy));
}

TEST_CASE("A wrong kernel gives way to a simpler one or to the CPU, with a notice") {
  checkRemedyOf(GENERATE(
      FaultyRun{kPackedEngine, "B3/S23:T256,70", "stream SHUFFLES=1", "a simpler", PackedShape{4, 64, 1}},
      FaultyRun{kPackedEngine, "B3/S23:T256,70", "resident", "a simpler", PackedShape{8, 128, 0, 2}},
      FaultyRun{kSparseEngine, "B3/S23", "sparse/step", "the CPU runs"},
      FaultyRun{kCellEngine, "B3/S23:T150,70", "game_of_life", "the CPU runs"},
      FaultyRun{kCellEngine, "B3/S23:T150,70", "activate", "the CPU seeds"},
      FaultyRun{kCellEngine, "B3/S23:T150,70", "view_shade", "the CPU makes"}));
}

TEST_CASE("Every other kind of kernel has a remedy too", "[thorough]") {
  checkRemedyOf(
      GENERATE(FaultyRun{kPackedEngine, "B3/S23:T256,70", "stream COUNTS=1 SHUFFLES=1", "a simpler",
                         PackedShape{4, 64, 1}},
               FaultyRun{kPackedEngine, "B3/S23:P384,70", "stream WHOLE_ROWS=0 GENERATIONS=4", "a simpler",
                         PackedShape{4, 64, 1}},
               FaultyRun{kPackedEngine, "B013/S2:T256,70", "stream STARTS_ODD=1", "the CPU runs",
                         PackedShape{4, 64, 1}},
               FaultyRun{kPackedEngine, "B3/S23:K140*,60", "packed/margins", "the CPU runs"},
               FaultyRun{kPackedEngine, "345/2/4:T128,0", "packed/ PLANES=2 ALTERNATES=0", "the CPU runs"},
               FaultyRun{kPackedEngine, "Langtons-Loops:T150,70", "planes/table", "the CPU runs"},
               FaultyRun{kPackedEngine, "LifeHistory:T150,70", "packed/ FLAGS=1", "the CPU runs"},
               FaultyRun{kPackedEngine, "R2,C2,S6-11,B7-9:T150,70", "planes/range", "a simpler"},
               FaultyRun{kPackedEngine, "R2,C2,S6-11,B7-9:T150,70", "planes/margins", "the CPU runs"},
               FaultyRun{kSparseEngine, "R2,C2,S6-11,B7-9", "planes/range", "a simpler"},
               FaultyRun{kSparseEngine, "WireWorld", "sparse/step COUNTS=1", "the CPU runs"},
               FaultyRun{kCellEngine, "WireWorld:P150,70", "cell/table", "the CPU runs"},
               FaultyRun{kLadderEngine, "B3/S23:T128,70", "ladder/1", "the CPU runs"}));
}

TEST_CASE("A fault in one rule's logic leaves other rules their fast kernels") {
  const TestDevice device;
  // Life's circuit is not generated, so it has no such line.
  device.get()->checkKernels({}, {"packed/", "  return gate", "  return (alive & 1u << 17) | gate"});
  const auto engine = engineFor(kPackedEngine, device.get(), "B3/S23:T256,70");
  for (const std::string rule : {"B3/S23", "B36/S23", "B3/S23"}) {
    engine->configure(parseRule(rule).rule, {}, {});
    CHECK(runsLikeReference(*engine));
    CHECK(engine->choice().has_value() == (rule == "B36/S23"));
  }
  CHECK_THAT(onlyNoticeOf(device), ContainsSubstring("B36/S23"));
}

TEST_CASE("Wide patches are checked when a pattern first needs them", "[thorough]") {
  const TestDevice device(pretendToBeGpu);
  device.get()->checkKernels({}, {"sparse/step SPAN=2"});
  const auto engine = engineFor(kSparseEngine, device.get(), "B3/S23");
  CHECK(runsLikeReference(*engine));
  CHECK_FALSE(device.get()->checks().hasNotices());
  const auto reference = referenceFor(*engine);
  for (Engine* each : {engine.get(), reference.get()}) {
    each->fill({-320, -320, 640, 640}, {0.4, 1});
    each->advance(3);
  }
  CHECK(engine->read(kEverywhere) == reference->read(kEverywhere));
  CHECK_THAT(onlyNoticeOf(device), ContainsSubstring("a simpler"));
}

TEST_CASE("Auto keeps to HashLife when the GPU's kernels are wrong") {
  const TestDevice device(pretendToBeGpu);
  device.get()->checkKernels({}, {GENERATE("sparse/step", "sparse/grow")});
  const auto engine = engineFor(kAutoEngine, device.get(), "B3/S23");
  // A soup of this size would start on the GPU.
  engine->fill({0, 0, 4200, 4200}, {0.001, 1});
  CHECK(engine->choice().value_or(EngineChoice{kCpuEngine, kCpuEngine, ""}).running == kHashLifeEngine);
  CHECK(runsLikeReference(*engine));
  CHECK_THAT(onlyNoticeOf(device), ContainsSubstring("the CPU"));
}

TEST_CASE("No engine is made on a device that cannot store cells") {
  const TestDevice device;
  device.get()->checkKernels({}, {GENERATE("tiles/write", "tiles/read", "tiles/fill", "tiles/summarize")});
  CHECK_THROWS_AS(engineFor(kPackedEngine, device.get(), "B3/S23:T256,70"), gpu::WrongKernel);
}

TEST_CASE("The kernel that repacks tiles is checked long before a run needs it") {
  const TestDevice device;
  device.get()->checkKernels({}, {"sparse/repack"});
  CHECK_THROWS_AS(engineFor(kSparseEngine, device.get(), "B3/S23"), gpu::WrongKernel);
}

TEST_CASE("A kernel that finds all cells equal is not asked") {
  const TestDevice device;
  const bool broken = GENERATE(false, true);
  device.get()->checkKernels({}, {broken ? "tiles/compare" : ""});
  CHECK(engineFor(kCellEngine, device.get(), "B3/S23:T150,70")->snapshots()->canCompare() == !broken);
}

TEST_CASE("An edited kernel stays as wrong as its author made it") {
  const TestDevice device;
  device.get()->checkKernels({});
  EditedShaders edited;
  edited.cell = {{kCellKernelFile, wrongKernel()}};
  CHECK_FALSE(runsLikeReference(*engineFor(kCellEngine, device.get(), "B3/S23:T150,70", {}, edited)));
  CHECK_FALSE(device.get()->checks().hasNotices());
}

TEST_CASE("Only the first start checks its kernels, and it reports the same memory") {
  const ScratchFolder folder;
  std::vector<std::uint64_t> peaks;
  for (const bool first : {true, false}) {
    const TestDevice device;
    device.get()->checkKernels(folder / "checks");
    CHECK(runsLikeReference(*engineFor(kPackedEngine, device.get(), "B3/S23:T256,70")));
    CHECK((device.get()->checks().seconds() > 0) == first);
    CHECK_FALSE(device.get()->checks().hasNotices());
    peaks.push_back(device.get()->peakAllocatedBytes());
  }
  CHECK(peaks.front() == peaks.back());
}

// A check engine that would run another kernel than its original throws.
TEST_CASE("Right kernels pass their checks in every shape, on every kind of grid", "[thorough][gpu-shapes]") {
  const TestDevice device(GENERATE(as<std::function<void(gpu::DeviceInfo&)>>(), nullptr, pretendToBeGpu));
  device.get()->checkKernels({});
  for (const char* grid : {"T1,1", "T128,70", "T384,9", "T512+31,70", "T128,70-9", "T2500,40", "T4096,300",
                           "P100,9", "P1024,30", "K130*+1,40", "K256,70*", "C150,70", "S70"}) {
    for (const PackedShape& shape :
         {PackedShape{4, 64, 1}, PackedShape{4, 64, 1, 0, 2}, PackedShape{8, 128, 0, 2}}) {
      INFO(grid << ", " << shape.name());
      createEngine(kPackedEngine, device.get(), {}, parseGrid(grid), {{}, shape})->prepare(8);
      CHECK(device.get()->checks().takeNotices().empty());
    }
  }
}

TEST_CASE("Right kernels pass their checks under every kind of rule", "[thorough]") {
  const TestDevice device;
  device.get()->checkKernels({});
  for (const char* rule : {"B013/S2", "B2/S34H:C150,70", "234/34678/24:P150,70", "LifeHistory",
                           "WireWorld:S70", "R2,C2,S6-11,B0,7-9:K150*+1,70", "R2,C3,S6-11,B7-9,NL:T150,70"}) {
    const ParsedRule parsed = parseRule(rule);
    const Topology grid = parsed.topology.value_or(Topology{});
    for (const EngineKind kind : {kCellEngine, kPackedEngine, kSparseEngine}) {
      if (!whyUnsupported(kind, parsed.rule, grid, device.info()).empty()) continue;
      INFO(kind.name << ", " << rule);
      CHECK(runsLikeReference(*engineFor(kind, device.get(), rule)));
      CHECK(device.get()->checks().takeNotices().empty());
    }
  }
}

}  // namespace
}  // namespace vklife::tests
