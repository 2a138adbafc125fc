#include "app/cli/options.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/cli/option_sets.hpp"
#include "app/launch/startup.hpp"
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
  vklife ash.rle --steps 5000 --census        count the objects that are left
  vklife search --soups 1e6 --out haul.json   count what a million soups leave
  vklife --size 16384 --random 0.5 --steps 4096 --json
  vklife bench --suite lab                    what workgroups and branches cost on this card

Exit status: 0 done; 1 could not write, or a check failed; 2 bad option or file;
3 no usable device or display, or not enough memory; 130 Ctrl+C; 143 SIGTERM; 129 SIGHUP.)";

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
  const CLI::App* search = addSearch(app, options);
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
  if (bench->parsed()) options.mode = Mode::Bench;
  if (search->parsed()) options.mode = Mode::Search;
  if (devices->parsed()) options.mode = Mode::Devices;
  if (!app.get_subcommands().empty() && !app.parse_order().empty()) {
    throw InputError(fmt::format("{} does not go with a subcommand, or before one; see vklife --help",
                                 app.parse_order().front()->get_name()));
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
