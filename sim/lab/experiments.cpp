#include "sim/lab/experiments.hpp"

#include <algorithm>

#include "sim/base/stopwatch.hpp"
#include "sim/engines/tiled/cell_engine.hpp"

namespace vklife {
namespace {

// So few that the soup is still dense, and most subgroups hold both live and dead cells.
constexpr std::uint64_t kGenerations = 8;
// The packed engine's time does not depend on the cells, and 8 of its generations are too short to time.
constexpr std::uint64_t kPackedGenerations = 512;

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

// Too few would not reach the packed kernel that is timed.
std::uint64_t generationsToVerify(const Trial& trial) {
  return trial.engine == EngineKind::Packed ? kVerifiedGenerations : kGenerations;
}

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
    trial.engine = EngineKind::Cell;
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
      add([](Trial& trial, CellTuning& /*cell*/) { trial.engine = EngineKind::Cpu; });
      for (const bool sharedTile : {false, true})
        addEachVariant([&](CellTuning& cell) { cell.sharedTile = sharedTile; });
      add([](Trial& trial, CellTuning& cell) {
        trial.readBack = true;
        cell.variant = Variant::Branchless;
        cell.sharedTile = false;
      });
      add([](Trial& trial, CellTuning& /*cell*/) { trial.engine = EngineKind::Packed; });
      break;
  }
  return trials;
}

// Seconds a generation. A read-back's cost includes the wait for it, so that takes the wall clock.
double Lab::timeOneRun(Engine& engine, const Trial& trial, std::uint64_t generations) const {
  engine.fill(kEverywhere, kTrialSoup);
  engine.setGeneration(0);
  auto* copied = trial.readBack ? dynamic_cast<CellEngine*>(&engine) : nullptr;
  const std::uint64_t atOnce = copied != nullptr || trial.engine == EngineKind::Cpu ? 1 : generations;
  const Stopwatch wall;
  double seconds = 0;
  while (engine.generation() < generations && !hooks_.cancelled()) {
    seconds += engine.advance(atOnce).seconds;
    if (copied != nullptr) copied->readBack();
  }
  return (copied != nullptr ? wall.seconds() : seconds) / static_cast<double>(generations);
}

double Lab::timeQuietRun(Engine& engine, const Trial& trial, std::uint64_t generations) const {
  // A user who keeps the pointer moving must not stall the experiment.
  constexpr double kPatience = 0.5;
  const Stopwatch trying;
  hooks_.disturbed();
  double seconds = timeOneRun(engine, trial, generations);
  while (hooks_.disturbed() && trying.seconds() < kPatience) seconds = timeOneRun(engine, trial, generations);
  return seconds;
}

Summary Lab::referenceFor(const Trial& trial) {
  const std::uint64_t generations = generationsToVerify(trial);
  if (trial.engine == EngineKind::Packed) {
    // The cpu engine would take many seconds over so many generations.
    const auto cells = createEngine(EngineKind::Cell, &device_, trial.rule, Topology::torus(trial.size));
    timeOneRun(*cells, {{}, EngineKind::Cell, trial.size}, generations);
    return cells->summarize(kEverywhere);
  }
  if (reference_ && reference_->size == trial.size && reference_->rule == trial.rule)
    return reference_->summary;
  const auto engine = createEngine(EngineKind::Cpu, nullptr, trial.rule, Topology::torus(trial.size));
  warm_ = false;
  timeOneRun(*engine, {{}, EngineKind::Cpu, trial.size}, generations);
  return reference_.emplace(Reference{trial.size, trial.rule, engine->summarize(kEverywhere)}).summary;
}

std::optional<Measurement> Lab::measure(const Trial& trial) {
  const bool onCpu = trial.engine == EngineKind::Cpu;
  const Summary expected = referenceFor(trial);
  const auto engine =
      createEngine(trial.engine, &device_, trial.rule, Topology::torus(trial.size), trial.tuning);
  Measurement result{trial, onCpu ? "CPU" : device_.info().name,
                     trial.engine == EngineKind::Packed ? kPackedGenerations : kGenerations};
  result.buildSeconds = engine->prepare(result.generations);

  // A card that has been idle runs several times slower, and takes about a second to raise its clocks.
  const double warmUp = onCpu || device_.info().software() ? 0 : (std::exchange(warm_, true) ? 0.02 : 1.5);
  if (onCpu) warm_ = false;
  const Stopwatch warming;
  do {
    timeOneRun(*engine, trial, generationsToVerify(trial));
  } while (warming.seconds() < warmUp && !hooks_.cancelled());
  result.verified = engine->summarize(kEverywhere) == expected;

  for (int repeat = 0; repeat < (onCpu ? 3 : 5); ++repeat)
    result.repeats.push_back(timeQuietRun(*engine, trial, result.generations));
  std::ranges::sort(result.repeats);
  if (auto* cells = dynamic_cast<CellEngine*>(engine.get())) {
    if (const auto divergence = cells->countDivergence()) result.divergentShare = divergence->share();
  }
  if (!hooks_.cancelled()) return result;
  reference_.reset();
  return std::nullopt;
}

}  // namespace vklife
