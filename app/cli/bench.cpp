#include <ostream>

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "app/cli/startup.hpp"
#include "app/cli/subcommands.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/model/errors.hpp"
#include "sim/run/findings.hpp"
#include "sim/run/lab.hpp"
#include "sim/run/speed_suite.hpp"

namespace vklife {
namespace {

std::string sizeOf(const Trial& trial) { return fmt::format("{}x{}", trial.size.width, trial.size.height); }

std::vector<Trial> trialsOf(const Options& options, const gpu::DeviceInfo& device) {
  const Tuning tuning = tuningOf(options, device);
  std::vector<Trial> trials;
  if (options.suite == Suite::Speed) {
    trials = speedTrials(device, options.size);
    for (Trial& trial : trials) trial.tuning = tuning;
  } else {
    const Trial base{{}, EngineKind::Cell, options.size.value_or(defaultLabSize(device)), {}, tuning};
    for (const Experiment experiment : kExperiments)
      std::ranges::copy(trialsOf(experiment, base, device), std::back_inserter(trials));
  }
  for (const Trial& trial : trials) {
    const std::string obstacle = obstacleTo(trial.engine, Topology::torus(trial.size), device);
    if (!obstacle.empty()) throw InputError("--size: " + obstacle);
  }
  return trials;
}

Json jsonOf(const Measurement& result, Suite suite) {
  const Trial& trial = result.trial;
  Json json{{"engine", nameOf(trial.engine)},
            {"size", sizeOf(trial)},
            {"rule", trial.rule.name()},
            {"cell_updates_per_second", result.cellUpdatesPerSecond()},
            {"verified", result.verified},
            {"generations", result.generations},
            {"seconds_per_generation", result.median()},
            {"fastest_seconds_per_generation", result.repeats.front()},
            {"slowest_seconds_per_generation", result.repeats.back()},
            {"build_seconds", result.buildSeconds}};
  if (suite == Suite::Speed) return json;
  const CellTuning& cell = trial.tuning.cell;
  const auto ofCellEngine = [&](const Json& value) {
    return trial.engine == EngineKind::Cell ? value : Json();
  };
  json.update({{"experiment", trial.experiment},
               {"variant", ofCellEngine(nameOf(cell.variant))},
               {"workgroup", ofCellEngine(cell.workgroup.name())},
               {"branch_cost", ofCellEngine(cell.branchCost)},
               {"shared_tile", ofCellEngine(cell.sharedTile)},
               {"read_back", ofCellEngine(trial.readBack)},
               {"divergent_subgroups", result.divergentShare ? Json(*result.divergentShare) : Json()}});
  return json;
}

// No value holds a comma or a quotation mark.
std::string csvOf(const Json& results) {
  std::string text;
  for (const Json& result : results) {
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& field : result.items()) {
      const Json& value = field.value();
      names.push_back(field.key());
      values.push_back(value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : value.dump()));
    }
    if (text.empty()) text = fmt::format("{}\n", fmt::join(names, ","));
    text += fmt::format("{}\n", fmt::join(values, ","));
  }
  return text;
}

// The row, under a heading if it starts an experiment.
std::string tableRowOf(const Measurement& result, const Measurement* previous) {
  constexpr std::string_view kRow = "{:<62} {:>10} {:>10} {:>7} {:>9} {:>9}  {}\n";
  const Trial& trial = result.trial;
  std::string text;
  if (previous == nullptr || previous->trial.experiment != trial.experiment) {
    text = '\n' + fmt::format(kRow, trial.experiment, "updates/s", "a gen.", "spread", "divergent", "build",
                              "verified");
  }
  const std::string what = fmt::format("{:<12}{:<14}{}", sizeOf(trial), trial.rule.name(), describe(trial));
  return text +
         fmt::format(kRow, what, describeCount(result.cellUpdatesPerSecond()),
                     describeSeconds(result.median()), fmt::format("{:.1f}%", 100 * result.spread()),
                     result.divergentShare ? fmt::format("{:.0f}%", 100 * *result.divergentShare) : "-",
                     result.buildSeconds > 0 ? describeSeconds(result.buildSeconds) : "-",
                     result.verified ? "yes" : "NO");
}

ExitCode runSuite(const Options& options, gpu::Device& device) {
  const std::vector<Trial> trials = trialsOf(options, device.info());
  const bool table = !options.json && !(options.csv && isStandardStream(*options.csv));
  if (table) printResult(fmt::format("{}, {}\n", device.info().name, device.info().driver));

  const Interruption interruption;
  Lab lab(device, [&] { return interruption.requested(); });
  Progress progress;
  std::vector<Measurement> results;
  for (const Trial& trial : trials) {
    progress.show(fmt::format("measuring {} of {}", results.size() + 1, trials.size()));
    const std::optional<Measurement> result =
        options.suite == Suite::Lab ? lab.measure(trial) : measureSpeed(device, trial);
    progress.erase();
    if (!result || interruption.requested()) break;
    if (table) printResult(tableRowOf(*result, results.empty() ? nullptr : &results.back()));
    results.push_back(*result);
  }
  if (table && options.suite == Suite::Lab) {
    printResult("\n");
    for (const Experiment experiment : kExperiments) {
      for (const std::string& finding : findingsOf(experiment, results)) printResult(finding + '\n');
    }
  }

  Json list = Json::array();
  for (const Measurement& result : results) list.push_back(jsonOf(result, options.suite));
  if (options.json)
    printJson({{"device", device.info().name}, {"driver", device.info().driver}, {"results", list}});
  if (options.csv && isStandardStream(*options.csv)) {
    printResult(csvOf(list));
  } else if (options.csv) {
    writeAtomically(*options.csv, [&](std::ostream& output) { output << csvOf(list); });
  }
  if (interruption.requested()) return ExitCode::Interrupted;
  if (std::ranges::all_of(results, &Measurement::verified)) return ExitCode::Done;
  printError("some results have the wrong cells");
  return ExitCode::Failed;
}

}  // namespace

ExitCode runBench(const Options& options) {
  if (options.csv && !isStandardStream(*options.csv)) requireWritable(*options.csv);
  const gpu::Instance instance({options.validate});
  Notices notices;
  auto device = std::make_unique<gpu::Device>(instance, chooseDevice(instance, options, notices));
  for (const std::string& notice : notices) printNotice(notice);
  const ExitCode exitCode = runSuite(options, *device);
  // Closing the device is validated too.
  device.reset();
  return exitCode == ExitCode::Done ? validationVerdict(instance) : exitCode;
}

}  // namespace vklife
