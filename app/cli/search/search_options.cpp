#include "app/cli/search/search_options.hpp"

#include <string_view>

#include <fmt/format.h>

#include "app/launch/values.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"

namespace vklife {
namespace {

SearchOptions::Shard parseShard(std::string_view text) {
  constexpr std::uint64_t kMaxParts = 1'000'000'000;
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos)
    throw InputError(fmt::format("{} is not a part such as 0/16, the first of 16", inQuotes(text)));
  const std::uint64_t parts = parseInteger(text.substr(slash + 1), 1, kMaxParts);
  return {parseInteger(text.substr(0, slash), 0, parts - 1), parts};
}

Option shardOption(SearchOptions& options, std::string_view soups) {
  return valueOption("shard", "I/M", fmt::format("Run only part I of M of those {}, counted from 0", soups),
                     [&](const auto& text) { options.shard = parseShard(text); });
}

OptionGroup resultRows(SearchOptions& options) {
  return {"Results",
          {
              pathOption("out", "FILE", "Keep the census in this JSON file, and resume from it if it exists",
                         options.out),
              valueOption("checkpoint-every", "SECONDS", "How often to write --out (3)",
                          [&](const auto& text) { options.checkpointSeconds = parseSeconds(text); })
                  .needs({"out"}),
              flagOption("json", "Print the JSON of --out instead of the table", options.json),
          }};
}

OptionGroup searchDeviceRows(SearchOptions& options) {
  const OptionGroup device = deviceRows(options);
  return {device.heading,
          {
              device.row("device"),
              device.row("validate"),
              device.row("threads").withHelp("Threads for the CPU's share of the work (one per core)"),
          }};
}

Option mergeOption(SearchOptions& options) {
  return valueOption("merge", "FILE", "Add up the --out files of the parts of one search",
                     [&](const auto& text) { options.filesToMerge.push_back(parsePath(text)); })
      .as(Option::Kind::List)
      .excludes({"root", "first", "shard", "rule"});
}

Option showOption(SearchOptions& options, std::string_view soup) {
  return valueOption(fmt::format("show-{}", soup), "N",
                     fmt::format("Print that {} as RLE, or write it to --out as a pattern file", soup),
                     [&](const auto& text) { options.soupToShow = parseSoupNumber(text); })
      .excludes({"first", "shard", "json", "merge"});
}

}  // namespace

OptionTable searchTable(SearchOptions& options) {
  const OptionGroup soups = soupRows(options);
  return {
      {soups.heading,
       {
           soups.row("root").withHelp(
               "The seed text that all the soups come from (the one in --out, or random)"),
           soups.row("soups").excludes({"merge", "show-soup"}),
           soups.row("first"),
           shardOption(options, "soups"),
           soups.row("rule"),
           soups.row("symmetry").excludes({"merge"}),
           valueOption("patterns", "FILE",
                       "Run the patterns in these files instead of soups; - is standard input",
                       [&](const auto& text) { options.patternFiles.push_back(parsePath(text)); })
               .as(Option::Kind::List)
               .excludes({"root", "symmetry", "merge"}),
       }},
      resultRows(options),
      searchDeviceRows(options),
      {"Instead of a search", {mergeOption(options), showOption(options, "soup")}},
  };
}

OptionTable collideTable(SearchOptions& options) {
  options.collides = true;
  OptionGroup collisions = collisionRows(options);
  collisions.rows.insert(collisions.rows.begin() + 1,
                         pathOption("target", "OBJECT",
                                    "What the gliders hit: a pattern, an apgcode or a name", options.target));
  collisions.rows.push_back(shardOption(options, "collisions"));
  return {collisions,
          resultRows(options),
          searchDeviceRows(options),
          {"Instead of a search",
           {mergeOption(options).excludes({"gliders", "target", "trials", "glider"}),
            showOption(options, "collision").excludes({"trials"})}}};
}

}  // namespace vklife
