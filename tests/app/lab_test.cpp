#include "sim/engines/tiled/cell_engine.hpp"
#include "sim/lab/findings.hpp"
#include "sim/lab/timer.hpp"
#include "sim/lab/verifier.hpp"
#include "tests/support/edited_kernel.hpp"
#include "tests/support/test_device.hpp"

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
    CHECK(result.repeats.size() == 5);
    CHECK((result.divergentShare.value_or(-1) > 0.3) == (variant == Variant::Divergent));
    CHECK((result.divergentShare == 0.0) == (variant != Variant::Divergent));
  }
}

TEST_CASE("A wrong kernel fails the lab, the speed suite and the check") {
  TestDevice device;
  Trial trial = smallTrial(Variant::Branchless);
  CHECK_FALSE(Verifier(*device.get()).findMismatch({}, trial.tuning));
  trial.tuning.cell.editedShaders = {{"game_of_life.comp", wrongKernel()}};
  CHECK_FALSE(Timer(*device.get(), {}).measure(trial).value_or(Measurement{}).verified);
  CHECK_FALSE(passesSpeedSuite(device, trial));
  CHECK_THAT(Verifier(*device.get()).findMismatch({}, trial.tuning).value_or(""),
             ContainsSubstring("after game_of_life in generation 1"));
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
  CHECK(findingsOf(Experiment::BranchCost, results) ==
        std::vector<std::string>{"At cost 0, divergent makes no difference against uniform.",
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
