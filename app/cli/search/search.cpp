#include "sim/search/search.hpp"

#include <exception>
#include <iostream>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/cli/headless_outputs.hpp"
#include "app/cli/object_table.hpp"
#include "app/cli/search/recipes.hpp"
#include "app/cli/search/search_file.hpp"
#include "app/cli/search/search_merge.hpp"
#include "app/cli/search/search_progress.hpp"
#include "app/cli/subcommands.hpp"
#include "app/launch/search_setup.hpp"
#include "app/storage/haul_file.hpp"
#include "app/storage/recipe_file.hpp"
#include "app/storage/search_checkpoint.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/formats/pattern_sequence.hpp"
#include "sim/os/paths.hpp"
#include "sim/os/process.hpp"

namespace vklife {
namespace {

std::string describeMove(const SearchCheckpoint& checkpoint, const SearchOptions& options) {
  return fmt::format("another search or program has replaced {}, so this census is kept in {}",
                     printable(textOf(options.out.value_or(""))), printable(textOf(checkpoint.path())));
}

// The census is printed even if its file cannot be written, and the other way round.
ExitCode saveAndPrint(Haul haul, std::optional<SearchCheckpoint>& checkpoint, const SearchOptions& options) {
  WriteFailures failures;
  if (checkpoint) {
    failures.attempt([&] {
      haul = checkpoint->save(haul);
      if (checkpoint->path() != options.out) throw WriteError(describeMove(*checkpoint, options));
    });
  }
  if (const std::uint64_t early = haul.earlyStopSoups.size(); early > 0) {
    printNotice(fmt::format("vklife 0.2.0 counted {} of these soups, and may have ended a few too early.",
                            withCommas(early)));
  }
  printNoticeOf(saveRecipesOf(haul, recipeFilePath()));
  // The JSON is a stored format, so it has only the names that are the same on every machine.
  failures.attempt([&] { printResult(options.json ? jsonOf(haul) : linesOf(haul, Lexicon(findLexicon()))); });
  return failures.exitCode();
}

Haul emptyPatternHaulOf(const SearchOptions& options) {
  PatternList::Builder builder(options.rule);
  const Overrides overrides{options.rule, std::nullopt};
  std::set<std::string> notices;
  const auto add = [&](const LoadedDocument& pattern) {
    builder.add(pattern.document);
    for (const std::string& notice : pattern.notices) {
      if (notices.insert(notice).second) printNotice(notice);
    }
  };
  for (const std::filesystem::path& file : options.patternFiles) {
    isStandardStream(file) ? readEachPattern(std::cin, "standard input", overrides, add)
                           : loadEachPattern(file, overrides, add);
  }
  Haul haul{builder.rule(), builder.finish()};
  if (soupCountOf(haul.source) == 0U) throw InputError("--patterns: there are none");
  return haul;
}

// Returns a haul with no soups yet, for the search that the options ask for. If they have no root, they
// resume the search of the --out file, which then supplies the other defaults too.
Haul plannedHaulOf(SearchOptions options, const Haul* resumed) {
  if (!options.patternFiles.empty()) return emptyPatternHaulOf(options);
  if (options.collides) {
    std::optional<Document> target;
    if (options.target)
      target = namingOption("target", [&] { return loadObject(*options.target, options.rule); });
    return emptyCollisionHaulOf(options, target, resumed);
  }
  if (const auto* soups =
          resumed != nullptr && !options.root ? std::get_if<RandomSoups>(&resumed->source) : nullptr) {
    options.root = soups->root();
    options.rule = options.rule.value_or(resumed->rule);
    options.symmetry = options.symmetry.value_or(soups->symmetry());
  }
  return emptyHaulOf(options);
}

ExitCode showSoup(const SearchOptions& options, std::uint64_t number) {
  const Haul haul = plannedHaulOf(options, nullptr);
  if (!options.root && !soupCountOf(haul.source))
    throw InputError(fmt::format("--show-{} requires --root", nounOf(haul.source)));
  saveOrPrint(documentOfSoup(haul, number), options.out);
  return ExitCode::Done;
}

ExitCode mergeSearches(const SearchOptions& options, const SearchFile* file) {
  const Haul merged = mergeFiles(options.filesToMerge);
  std::optional<SearchCheckpoint> checkpoint;
  if (file != nullptr) {
    requireNothingLost(*file, merged);
    checkpoint.emplace(file->path(), Haul{merged.rule, merged.source});
  }
  if (const auto ranges = merged.soups.ranges(); ranges.size() > 1) {
    printNotice(fmt::format("These files leave {} in the {}s. The first is {}.",
                            pluralized(ranges.size() - 1, "gap"), nounOf(merged.source),
                            describe(SoupRange{ranges[0].end, ranges[1].first})));
  }
  return saveAndPrint(merged, checkpoint, options);
}

class SearchCommand {
 public:
  SearchCommand(const SearchOptions& options, const SearchFile* file) : options_(options), file_(file) {}

  // Until the search starts, there is nothing to save, so Ctrl+C simply ends the program.
  ExitCode run() {
    Haul start = startingHaul();
    const SoupRange wanted = wantedOf(start.source);
    const std::uint64_t soupsAtStart = start.soups.size();
    if (file_ != nullptr) checkpoint_.emplace(file_->path(), start);
    const Interruption interruption;
    const Search::Resources resources = searchResourcesOf(vulkan_, options_, start.source);
    SearchProgress progress(start, wanted, !options_.soups && !soupCountOf(start.source));
    progress.announce(start, resources);
    Search search(std::move(start), wanted, resources);
    std::exception_ptr failure;
    try {
      watch(search, progress, interruption);
    } catch (...) {
      failure = std::current_exception();
    }
    search.stop();
    progress.erase();
    printNotices(search, progress);
    const Haul haul = search.haul();
    // A search that fails at once leaves no file to stand in the way of the next one.
    const ExitCode exitCode = failure && haul.soups.size() == soupsAtStart
                                  ? ExitCode::Done
                                  : saveAndPrint(haul, checkpoint_, options_);
    if (failure) std::rethrow_exception(failure);
    if (exitCode != ExitCode::Done) return exitCode;
    return afterValidation(exitCodeOf(interruption), vulkan_);
  }

 private:
  Haul startingHaul() const {
    std::optional<Haul> earlier = file_ != nullptr ? file_->load() : std::nullopt;
    Haul fresh = plannedHaulOf(options_, earlier ? &*earlier : nullptr);
    if (!earlier) return fresh;
    file_->requireSameSearch(*earlier, fresh);
    // The file does not hold the cells of the user's patterns.
    earlier->source = fresh.source;
    return std::move(*earlier);
  }

  SoupRange wantedOf(const SoupSource& source) const {
    const SoupRange all = soupsWithin(soupRangeOf(options_), source);
    if (!options_.shard) return all;
    if (!soupCountOf(source) && !(options_.root && options_.soups))
      throw InputError(
          fmt::format("--shard requires --root and --{}", options_.collides ? "trials" : "soups"));
    return all.shard(options_.shard->index, options_.shard->parts);
  }

  static void printNotices(Search& search, SearchProgress& progress) {
    for (const std::string& notice : search.takeNotices()) {
      progress.erase();
      printNotice(notice);
    }
  }

  void watch(Search& search, SearchProgress& progress, const Interruption& interruption) {
    constexpr double kPollSeconds = 0.05;
    Stopwatch sinceCheckpoint;
    while (!search.waitFor(kPollSeconds) && !interruption.requested()) {
      if (progress.due()) progress.show(search.haul());
      printNotices(search, progress);
      if (checkpoint_ && sinceCheckpoint.seconds() >= options_.checkpointSeconds) {
        saveProgress(*checkpoint_, search.haul(), progress);
        sinceCheckpoint.restart();
      }
    }
  }

  // A failed save does not stop the search, since a later one may succeed. Of several failures in a row, only
  // the first is reported.
  void saveProgress(SearchCheckpoint& checkpoint, const Haul& haul, SearchProgress& progress) {
    try {
      const std::filesystem::path before = checkpoint.path();
      checkpoint.save(haul);
      checkpointFailed_ = false;
      if (checkpoint.path() == before) return;
      progress.erase();
      printError(describeMove(checkpoint, options_));
    } catch (const WriteError& error) {
      if (std::exchange(checkpointFailed_, true)) return;
      progress.erase();
      printError(fmt::format("{}. The search keeps running, and will try again.", error.what()));
    }
  }

  const SearchOptions& options_;
  const SearchFile* file_;
  LazyInstance vulkan_{gpu::InstanceOptions{options_.validate}};
  std::optional<SearchCheckpoint> checkpoint_;
  bool checkpointFailed_ = false;
};

}  // namespace

ExitCode runSearch(SearchOptions options) {
  resolveStandardOutput("--out", options.out, options.json);
  if (options.soupToShow) return showSoup(options, *options.soupToShow);
  // A closed pipe must not end a search that has a file to write.
  std::optional<SigpipeGuard> tolerance;
  std::unique_ptr<SearchFile> file;
  if (options.out) {
    tolerance.emplace();
    file = std::make_unique<SearchFile>(*options.out);
  }
  return options.filesToMerge.empty() ? SearchCommand(options, file.get()).run()
                                      : mergeSearches(options, file.get());
}

}  // namespace vklife
