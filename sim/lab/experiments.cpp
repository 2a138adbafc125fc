#include "sim/lab/experiments.hpp"

#include <array>
#include <functional>

namespace vklife {
namespace {

constexpr std::array<Workgroup, 12> kSweptWorkgroups{{{1, 1},
                                                      {2, 2},
                                                      {4, 4},
                                                      {8, 4},
                                                      {33, 1},
                                                      {8, 8},
                                                      {16, 8},
                                                      {16, 16},
                                                      {32, 8},
                                                      {256, 1},
                                                      {1, 256},
                                                      {32, 32}}};
constexpr std::array<std::uint32_t, 8> kBranchCosts{0, 2, 4, 8, 16, 32, 64, 128};

}  // namespace

std::string_view nameOf(Experiment experiment) {
  constexpr std::array<std::string_view, kExperiments.size()> kNames{"sweep", "branch cost", "compare"};
  return kNames.at(static_cast<std::size_t>(experiment));
}

Size defaultLabSize(const gpu::DeviceInfo& device) {
  return device.software() ? Size{256, 256} : Size{4096, 4096};
}

std::vector<Trial> trialsOf(Experiment experiment, const Trial& base, const gpu::DeviceInfo& device) {
  std::vector<Trial> trials;
  const auto add = [&](const std::function<void(Trial&, CellTuning&)>& vary) {
    Trial trial = base;
    trial.experiment = nameOf(experiment);
    trial.engine = kCellEngine;
    vary(trial, trial.tuning.cell);
    if (whyUnsupported(trial.tuning.cell, device).empty()) trials.push_back(std::move(trial));
  };
  const auto addEachVariant = [&](const std::function<void(CellTuning&)>& vary) {
    for (const Variant variant : kVariants) {
      add([&](Trial& /*trial*/, CellTuning& cell) {
        cell.variant = variant;
        vary(cell);
      });
    }
  };
  switch (experiment) {
    case Experiment::Sweep:
      for (const Workgroup workgroup : kSweptWorkgroups)
        addEachVariant([&](CellTuning& cell) { cell.workgroup = workgroup; });
      break;
    case Experiment::BranchCost:
      for (const std::uint32_t cost : kBranchCosts)
        addEachVariant([&](CellTuning& cell) { cell.branchCost = cost; });
      break;
    case Experiment::Compare:
      add([](Trial& trial, CellTuning& /*cell*/) { trial.engine = kCpuEngine; });
      for (const bool sharedTile : {false, true})
        addEachVariant([&](CellTuning& cell) { cell.sharedTile = sharedTile; });
      add([](Trial& trial, CellTuning& cell) {
        trial.readBack = true;
        cell.variant = Variant::Branchless;
        cell.sharedTile = false;
      });
      add([](Trial& trial, CellTuning& /*cell*/) { trial.engine = kPackedEngine; });
      break;
  }
  return trials;
}

}  // namespace vklife
