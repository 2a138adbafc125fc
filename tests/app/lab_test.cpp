#include "sim/engines/tiled/cell_engine.hpp"
#include "sim/lab/findings.hpp"
#include "sim/lab/kernel_check.hpp"
#include "sim/lab/line_diff.hpp"
#include "sim/lab/shader_folder.hpp"
#include "sim/lab/timer.hpp"
#include "sim/lab/verifier.hpp"
#include "sim/lab/wrong_cells.hpp"
#include "tests/support/edited_kernel.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

Trial smallTrial(Variant variant) { return {"test", kCellEngine, {64, 64}, {}, {{variant, {16, 8}}}}; }

bool passesSpeedSuite(TestDevice& device, Trial trial) {
  trial.repeatSeconds = 1e-9;
  return Timer(*device.get(), {}).measure(trial).value_or(Measurement{}).verified;
}

TEST_CASE("The lab verifies each result, and counts divergence only where there is some") {
  TestDevice device;
  Timer lab(*device.get(), {});
  for (const Variant variant : kVariants) {
    const Measurement result = lab.measure(smallTrial(variant)).value_or(Measurement{});
    CHECK(result.verified);
    CHECK(result.repeats.size() >= 5);
    CHECK((result.divergentShare.value_or(-1) > 0.3) == (variant == Variant::Divergent));
    CHECK((result.divergentShare == 0.0) == (variant != Variant::Divergent));
  }
}

TEST_CASE("A wrong kernel fails the lab, the speed suite and the check") {
  TestDevice device;
  Trial trial = smallTrial(Variant::Branchless);
  trial.tuning.cell.editedShaders = {{"game_of_life.comp", wrongKernel()}};
  CHECK_FALSE(Timer(*device.get(), {}).measure(trial).value_or(Measurement{}).verified);
  CHECK_FALSE(passesSpeedSuite(device, trial));
  CHECK_THAT(checkCellKernel(*device.get(), {}, trial.tuning).words,
             ContainsSubstring("after the step in generation 1"));
}

TEST_CASE("The check finds a fault in a variant that is not selected") {
  TestDevice device;
  Tuning tuning;
  tuning.cell.editedShaders = editOf("cell/neighbors.glsl", "barrier();", "");
  const KernelVerdict verdict = checkCellKernel(*device.get(), {}, tuning);
  CHECK_FALSE(verdict.right);
  CHECK_THAT(verdict.words, ContainsSubstring("16x16, shared"));
}

TEST_CASE("The cells that an edit gets wrong are marked") {
  TestDevice device;
  const Topology grid = Topology::torus({64, 64});
  const Viewport viewport = Viewport::covering(grid.area(), 0);
  const auto wrongCellsOf = [&](EngineKind kind, const gpu::ShaderFiles& edits) {
    const Tuning tuning = withEdits({.ladder = {7}}, edits);
    const auto engine = createEngine(kind, device.get(), {}, grid, tuning);
    engine->write(drawn({"OOO"}));
    return findWrongCells(*engine, kind, *device.get(), tuning, viewport);
  };
  // The ends of a blinker should die.
  const WrongCells immortal =
      wrongCellsOf(kCellEngine, {{kCellKernelFile, wrongKernel()}}).value_or(WrongCells{});
  CHECK(immortal.generationsAhead == 1);
  CHECK(immortal.marks.texels == viewOf(drawn({"O.O"}), viewport).texels);
  const gpu::ShaderFiles hasty = editOf(kRungFiles.back(), "generation < generations", "generation < 1");
  CHECK(wrongCellsOf(kLadderEngine, hasty).value_or(WrongCells{}).count == 4);
  CHECK_FALSE(wrongCellsOf(kCellEngine, editOf(kCellKernelFile, "// One", "// Just one")));
}

Measurement timed(std::vector<double> repeats) { return {{}, "a device", 8, std::move(repeats), 0, true}; }

TEST_CASE("Times that scatter are called noisy, not equal, until there are enough of them") {
  const Measurement slow = timed({1.0, 2.0, 2.2, 2.3, 4.0});
  CHECK(comparisonOf("This", timed({0.9, 1.0, 1.0, 1.1, 2.5}), "that", slow).claim ==
        "This against that is too noisy to tell.");
  std::vector<double> fastMany(25, 1.0);
  fastMany.back() = 2.5;
  std::vector<double> slowMany(25, 2.2);
  slowMany.front() = 1.0;
  CHECK(verdictOn(timed(fastMany), timed(slowMany)) == Verdict::Faster);
  CHECK(verdictOn(timed(slowMany), timed(fastMany)) == Verdict::Slower);
  CHECK(verdictOn(timed({1.0, 1.01, 1.02}), timed({1.01, 1.02, 1.03})) == Verdict::Same);
}

TEST_CASE("A diff keeps the lines that two texts share") {
  using enum DiffLine::Change;
  CHECK(diffLines("a\nb\nc\n", "a\r\nx\nc\nd") ==
        std::vector<DiffLine>{{Kept, "a"}, {Removed, "b"}, {Added, "x"}, {Kept, "c"}, {Added, "d"}});
}

TEST_CASE("A grid that is too large for the cell engine is verified in pieces") {
  TestDevice device([](gpu::DeviceInfo& info) { info.maxImageSide = 200; });
  for (const Size size : {Size{301, 256}, Size{301, 10}, Size{10, 301}})
    CHECK(passesSpeedSuite(device, {"test", kPackedEngine, size}));
}

TEST_CASE("A huge torus is verified as copies of a small one") {
  TestDevice device;
  Verifier verifier(*device.get(), {.cells = 1000, .period = 64});
  const auto passes = [&](EngineKind kind, const Topology& grid, const Tuning& tuning = {}) {
    return verifier.verify(*createEngine(kind, device.get(), {}, grid, tuning), {"test", kind, grid.size});
  };
  const Size size{320, 192};
  CHECK(passes(kPackedEngine, Topology::torus(size)));
  CHECK(passes(kCellEngine, Topology::torus(size)));
  Tuning wrong;
  wrong.cell.editedShaders = {{"game_of_life.comp", wrongKernel()}};
  CHECK_FALSE(passes(kCellEngine, Topology::torus(size), wrong));
  // A plane is wrong only near its edges, far from the copy whose hash is compared.
  CHECK_FALSE(passes(kPackedEngine, Topology::plane(size)));
}

TEST_CASE("A cancelled measurement gives no result, and spoils no later one") {
  TestDevice device;
  int asked = 0;
  Timer lab(*device.get(), {[&] {
    ++asked;
    return asked > 3 && asked < 100;
  }});
  CHECK_FALSE(lab.measure(smallTrial(Variant::Uniform)));
  asked = 100;
  CHECK(lab.measure(smallTrial(Variant::Uniform)).value_or(Measurement{}).verified);
}

TEST_CASE("Findings give ratios, and say when there is no difference") {
  gpu::DeviceInfo device;
  device.maxWorkgroupSize = {1024, 1024};
  device.maxWorkgroupInvocations = 1024;
  std::vector<Measurement> results;
  for (const Trial& trial : trialsOf(Experiment::BranchCost, smallTrial({}), device)) {
    // One arm or both, and a branch costs 1 more; the repeats vary by 0.2.
    const CellTuning& cell = trial.tuning.cell;
    const double seconds = 10.0 + (cell.variant == Variant::Uniform ? 1 : 2) * cell.branchCost +
                           (cell.variant == Variant::Branchless ? 0 : 1);
    results.push_back({trial, "a device", 8, {seconds - 0.1, seconds, seconds + 0.1}, 0, true});
  }
  std::vector<std::string> claims;
  for (const Finding& finding : findingsOf(Experiment::BranchCost, results)) {
    claims.push_back(finding.claim);
    CHECK_FALSE(finding.why.empty());
  }
  CHECK(claims == std::vector<std::string>{"At cost 0, divergent makes no difference against uniform.",
                                           "At cost 128, divergent is 1.92 times slower than uniform.",
                                           "Branchless stops beating divergent at cost 16."});
  CHECK(findingsOf(Experiment::Sweep, results).empty());
  // A wrong result is no loss.
  for (Measurement& result : results)
    result.verified = result.trial.tuning.cell.variant != Variant::Branchless;
  CHECK(findingsOf(Experiment::BranchCost, results).size() == 2);
}

TEST_CASE("A workgroup of 33 leaves most of its second subgroup idle") {
  const Occupancy occupancy = occupancyOf({33, 1}, {100, 10}, 32);
  CHECK(occupancy.groups == std::array<std::uint32_t, 2>{4, 10});
  CHECK(occupancy.subgroupsPerGroup == 2);
  CHECK(occupancy.idleLanesPerGroup == 31);
  CHECK(occupancy.idleShare == Approx(1 - 100.0 / 256));
}

}  // namespace
}  // namespace vklife::tests
