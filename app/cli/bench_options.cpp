#include "app/cli/option_sets.hpp"
#include "sim/base/errors.hpp"
#include "sim/formats/rule_search.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

CLI::App* addBench(CLI::App& app, Options& options) {
  CLI::App* bench = app.add_subcommand("bench", "Measure this device, verifying every result");
  OptionGroup group(*bench, "Options");
  group.choice("--suite", {"speed", "lab", "frames", "ladder"},
               "The engines' speed, the lab's experiments, speed while drawing, or the lab's ladder (speed)",
               [&](std::size_t index) { options.suite = static_cast<Suite>(index); });
  addSize(group, "Grid size; N means NxN (by the device)", options);
  group.value("--rule", "RULE", "Only this rule", [&](const auto& text) {
    options.rule = RuleSearch().parse(text);
    if (options.rule->rule.family() == Family::Range)
      throw InputError("benchmarks do not run Larger than Life; time it with --steps");
    if (options.rule->topology)
      throw InputError("benchmarks run on a torus of --size, so the rule cannot have a grid");
  });
  group
      .flag("--tune",
            "Measure the packed engine's shapes, and remember the fastest for this device and driver",
            options.tune)
      ->excludes("--suite");
  group.flag("--json", "Print one JSON object", options.json);
  group
      .value("--csv", "[FILE]", "Write CSV, to standard output if no file is named",
             [&](const std::string& text) { options.csv = pathOf(text.empty() ? "-" : text); })
      ->expected(0, 1);
  addCellOptions(*bench, options);
  addDeviceOptions(*bench, options);
  return bench;
}

}  // namespace vklife
