#include "app/cli/options.hpp"

#include <functional>
#include <limits>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/launch/startup.hpp"
#include "app/launch/values.hpp"
#include "render/picture_renderer.hpp"
#include "render/video.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/rule_search.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

constexpr const char* kExamples = R"(Examples:
  vklife                                      open the window on a soup
  vklife gun.rle                              open a pattern, paused
  vklife gun.rle --steps 1000 --out later.rle run it with no window
  vklife gun.rle --steps 10^30 --out far.mc   any generation, on HashLife
  vklife ship.rle --steps 1000 --identify     name its period and speed
  vklife --size 16384 --random 0.5 --steps 4096 --json
  vklife bench --suite lab                    what workgroups and branches cost on this card

Exit status: 0 done; 1 could not write, or a check failed; 2 bad option or file;
3 no usable device or display, or not enough memory; 130 Ctrl+C; 143 SIGTERM; 129 SIGHUP.)";

class OptionGroup {
 public:
  using Take = std::function<void(const std::string&)>;

  OptionGroup(CLI::App& command, const char* title) : command_(command), title_(title) {}

  CLI::Option* value(const std::string& name, const std::string& placeholder, const std::string& help,
                     const Take& take) {
    const auto takeEach = [name, take](const CLI::results_t& values) {
      try {
        for (const std::string& value : values) take(value);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
      }
      return true;
    };
    return command_.add_option(name, takeEach, help)->type_name(placeholder)->group(title_)->take_last();
  }

  // `take` gets the index of the name given.
  CLI::Option* choice(const std::string& name, const std::vector<std::string_view>& names,
                      const std::string& help, const std::function<void(std::size_t)>& take) {
    return value(name, fmt::format("{}", fmt::join(names, "|")), help,
                 [=](const std::string& text) { take(parseChoice(text, names)); });
  }

  CLI::Option* path(const std::string& name, const char* placeholder, const std::string& help,
                    std::optional<std::filesystem::path>& target) {
    return value(name, placeholder, help, [&target](const std::string& text) {
      if (text.empty()) throw InputError("the path is empty");
      target = pathOf(text);
    });
  }

  CLI::Option* flag(const std::string& name, const std::string& help, bool& target) {
    return command_.add_flag(name, target, help)->group(title_);
  }

 private:
  CLI::App& command_;
  const char* title_;
};

template <typename Enum, std::size_t Count>
std::vector<std::string_view> namesOf(const std::array<Enum, Count>& values) {
  std::vector<std::string_view> names;
  names.reserve(Count);
  for (const Enum value : values) names.push_back(nameOf(value));
  return names;
}

void addSize(OptionGroup& group, const char* help, Options& options) {
  group.value("--size", "WxH", help, [&](const auto& text) { options.size = parseSize(text, kLongestSide); });
}

void addUniverseOptions(CLI::App& app, Options& options) {
  OptionGroup(app, "Positionals")
      .path("FILE", "", "A pattern file, or - for standard input", options.file)
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  OptionGroup group(app, "Universe");
  addSize(group, "Grid size; N means NxN. On the unbounded plane, the soup's size", options);
  group.choice("--topology", {kBoundaryNames.begin(), kBoundaryNames.end()},
               "How the edges join; a plane has dead borders",
               [&](std::size_t index) { options.boundary = static_cast<Boundary>(index); });
  group.value("--rule", "RULE", "Replaces the file's rule; may carry a grid, as in B3/S23:T100,80",
              [](const auto& /*text*/) {});
  group
      .value("--rule-dir", "DIR", "Look for .rule files here first; repeatable",
             [&](const auto& text) { options.ruleFolders.push_back(parseFolder(text)); })
      ->take_all();
  group.value("--random", "DENSITY", "Fill with a soup, from 0 to 1",
              [&](const auto& text) { options.density = parseShare(text); });
  group.value("--seed", "N", "Decides the soup and the clicks", [&](const auto& text) {
    options.seed = parseWhole(text, 0, std::numeric_limits<std::uint64_t>::max());
  });
  group
      .value("--activate", "X,Y", "Click there before the first step; repeatable",
             [&](const auto& text) { options.activations.push_back(parsePoint(text)); })
      ->take_all();
  const auto brushToSet = [&options]() -> Brush& {
    return options.brush ? *options.brush : options.brush.emplace();
  };
  group.value("--radius", "N", "How far a click reaches (1)", [brushToSet](const auto& text) {
    brushToSet().radius = static_cast<int>(parseWhole(text, 1, Brush::kMaxRadius));
  });
  group.value("--probability", "P", "That a click brings a neighbour to life, from 0 to 1 (about 0.444)",
              [brushToSet](const auto& text) { brushToSet().probability = parseShare(text); });
  std::vector<std::string_view> scenes;
  for (const GalleryScene& scene : galleryScenes()) scenes.push_back(scene.name);
  group
      .choice("--scene", scenes, fmt::format("A scene of the gallery: {}", fmt::join(scenes, ", ")),
              [&](std::size_t index) { options.scene = &galleryScenes()[index]; })
      ->type_name("NAME")
      ->excludes("FILE", "--size", "--topology", "--rule", "--random");
}

// Returns the options that only the cell engine heeds.
std::vector<CLI::Option*> addCellOptions(CLI::App& command, Options& options) {
  OptionGroup group(command, "The cell engine");
  CellTuning& cell = options.tuning.cell;
  return {group.choice("--variant", namesOf(kVariants), "How it applies the rule (branchless)",
                       [&](std::size_t index) { cell.variant = kVariants.at(index); }),
          group.value("--workgroup", "XxY", "Its workgroup size (16x16)",
                      [&](const auto& text) {
                        const Size size = parseSize(text, std::numeric_limits<std::uint16_t>::max());
                        cell.workgroup = {static_cast<std::uint32_t>(size.width),
                                          static_cast<std::uint32_t>(size.height)};
                      }),
          group.value("--branch-cost", "N", "Rounds of busywork in each arm (0)",
                      [&](const auto& text) {
                        cell.branchCost =
                            static_cast<std::uint32_t>(parseWhole(text, 0, CellTuning::kMaxBranchCost));
                      }),
          group.flag("--shared-tile", "Read neighbours through shared memory", cell.sharedTile),
          group.path("--shader-dir", "DIR", "Use the shaders in this folder; the window reloads them",
                     options.shaderFolder)};
}

OptionGroup addDeviceOptions(CLI::App& command, Options& options) {
  OptionGroup group(command, "Device");
  group.value("--device", "N|NAME", "An index or part of a name from `vklife devices` (the best GPU)",
              [&](const auto& text) {
                if (text.empty()) throw InputError("the name is empty");
                options.device = text;
              });
  group.flag("--validate", "Vulkan validation with synchronization checks; any message fails the run",
             options.validate);
  return group;
}

void addEngineOptions(CLI::App& app, Options& options) {
  std::vector<std::string_view> names;
  for (const EngineInfo& engine : engines()) names.emplace_back(engine.kind.name);
  OptionGroup group = addDeviceOptions(app, options);
  group.choice("--engine", names, "auto is the fastest that can run the universe", [&](std::size_t index) {
    const EngineKind kind = engines()[index].kind;
    options.engine = kind == kAutoEngine ? std::nullopt : std::optional(kind);
  });
  group.value("--rung", "N",
              fmt::format("Run this kernel of the lab's ladder, from 1 to {}", kRungFiles.size()),
              [&](const auto& text) { options.tuning.ladder.rung = parseWhole(text, 1, kRungFiles.size()); });
  CpuBudget& budget = options.tuning.cpu;
  group.value("--threads", "N", "Threads for HashLife (every core)", [&](const auto& text) {
    budget.threads = static_cast<unsigned>(parseWhole(text, 1, CpuBudget::kMostThreads));
  });
  group.value("--memory", "SIZE", "What HashLife may remember, such as 512M or 4G (half of the memory)",
              [&](const auto& text) { budget.memoryBytes = parseBytes(text); });
}

void addColorOptions(CLI::App& app, Options& options) {
  std::vector<std::string_view> names;
  for (const ColorScheme& scheme : colorSchemes()) names.push_back(scheme.name);
  OptionGroup(app, "Colours")
      .choice("--palette", names, fmt::format("For the window and for pictures ({})", names.front()),
              [&](std::size_t index) { options.colorScheme = index; });
}

CLI::Option* addHeadlessOptions(CLI::App& app, Options& options) {
  OptionGroup group(app, "With no window");
  CLI::Option* steps =
      group.value("--steps", "N", "Run N more generations, such as 1000, 1e9 or 2^64, and report",
                  [&](const auto& text) { options.steps = parseCount(text, 0); });
  group.flag("--identify", "Stop as soon as the pattern repeats, and say what it is", options.identify)
      ->needs(steps);
  CLI::Option* out =
      group
          .path("--out", "FILE",
                "Write the result, in the format of its extension; - is RLE on standard output", options.out)
          ->needs(steps);
  group
      .value("--checkpoint-every", "SECONDS",
             "Also write --out this often, so that a killed run can go on from it",
             [&](const auto& text) { options.checkpointSeconds = parseSeconds(text); })
      ->needs(out);
  group.path("--screenshot", "FILE.png", "Draw the last generation", options.screenshot)->needs(steps);
  CLI::Option* record =
      group
          .path("--record", "FILE", "Draw the run as a .gif, or with ffmpeg as an .mp4 or a .webm",
                options.record)
          ->needs(steps);
  group.flag("--loop", "Record an oscillator, a spaceship or a gun as an exact loop", options.loops)
      ->needs(record);
  group
      .value("--picture-size", "WxH", "In pixels, for --screenshot (1280x720) and --record (960x720)",
             [&](const auto& text) { options.pictureSize = parseSize(text, kLongestPictureSide); })
      ->needs(steps);
  CLI::Option* csv =
      group
          .path("--csv", "FILE", "Write generation,population as the run goes; - is standard output",
                options.csv)
          ->needs(steps);
  group.flag("--csv-append", "Continue the --csv file of an earlier run", options.csvAppends)->needs(csv);
  group
      .value("--every", "K", "Generations between the rows of --csv and the frames of --record (1)",
             [&](const auto& text) { options.every = parseCount(text, 1); })
      ->needs(steps);
  group.flag("--json", "Print one JSON object, and nothing else on standard output", options.json)
      ->needs(steps);
  return steps;
}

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

void requireAgreement(const Options& options) {
  if (options.tune && options.rule && options.rule->rule.family() != Family::LifeLike)
    throw InputError("--tune: only the kernels of Life-like rules have shapes to tune");
  if (options.suite == Suite::Ladder && options.rule && options.rule->rule != Rule())
    throw InputError("--rule: the ladder's kernels run only Life");
  if (options.file && options.density)
    throw InputError("--random would replace the file's cells; give one or the other");
  for (const auto& [name, path] : {std::pair{"--out", &options.out}, {"--csv", &options.csv}}) {
    if (options.json && *path && isStandardStream(**path)) {
      throw InputError(
          fmt::format("--json and {} cannot both use standard output; give {} a file", name, name));
    }
  }
  if (options.screenshot && lowercase(textOf(options.screenshot->extension())) != ".png") {
    throw InputError("--screenshot: the file's name must end in .png");
  }
  if (options.record && lowercase(textOf(options.record->extension())) != ".gif" &&
      !videoFormatOf(*options.record)) {
    throw InputError("--record: the file's name must end in .gif, .mp4 or .webm");
  }
  if (options.pictureSize && !options.screenshot && !options.record)
    throw InputError("--picture-size is the size of --screenshot and --record; give one of them too");
  if (isStandardStream(options.out.value_or("")) && isStandardStream(options.csv.value_or("")))
    throw InputError("--out and --csv cannot both use standard output; give one of them a file");
}

}  // namespace

std::optional<Options> parseOptions(const std::vector<std::string>& arguments) {
  Options options;
  CLI::App app("The Game of Life on the GPU. Opens a window, unless --steps or a subcommand is given.",
               "vklife");
  app.get_formatter()->column_width(34);
  app.set_version_flag("--version", "vklife " VKLIFE_VERSION);
  app.add_flag(kErrorWindowFlag)
      ->description("Show a fatal error in a window too, and wait until it is closed");
  app.require_subcommand(0, 1);
  // On Windows, CLI11 would take the rule /2/3 for an option.
  app.allow_windows_style_options(false);
  addUniverseOptions(app, options);
  addEngineOptions(app, options);
  const std::vector<CLI::Option*> cellOptions = addCellOptions(app, options);
  addColorOptions(app, options);
  const CLI::Option* steps = addHeadlessOptions(app, options);
  const CLI::App* bench = addBench(app, options);
  CLI::App* devices = app.add_subcommand("devices", "List the Vulkan devices");
  devices->add_flag("--json", options.json, "Print one JSON object");
  app.footer(kExamples);

  try {
    // CLI11 takes the arguments from last to first, without the program's name.
    app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see vklife --help", error.what()));
  }

  if (steps->count() > 0) options.mode = Mode::Headless;
  if (bench->parsed() || devices->parsed()) {
    options.mode = bench->parsed() ? Mode::Bench : Mode::Devices;
    if (!app.parse_order().empty()) {
      throw InputError(fmt::format("{} does not go with a subcommand, or before one; see vklife --help",
                                   app.parse_order().front()->get_name()));
    }
  }
  if (const CLI::Option* rule = app.get_option("--rule"); rule->count() > 0)
    readRule(rule->results().back(), options);
  const bool tunesCell =
      std::ranges::any_of(cellOptions, [](const CLI::Option* option) { return option->count() > 0; });
  if (app.count("--rung") > 0 && !options.engine) options.engine = kLadderEngine;
  if (tunesCell && !options.engine) options.engine = kCellEngine;
  if (app.count("--every") > 0 && !options.csv && !options.record)
    throw InputError("--every spaces the rows of --csv and the frames of --record; give one of them too");
  for (std::optional<std::filesystem::path>* path : {&options.out, &options.csv}) {
    if (*path && namesStandardOutput(**path)) *path = "-";
  }
  requireAgreement(options);
  return options;
}

}  // namespace vklife
