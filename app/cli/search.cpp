#include "sim/search/search.hpp"

#include <exception>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "app/cli/headless_outputs.hpp"
#include "app/cli/object_table.hpp"
#include "app/cli/search_file.hpp"
#include "app/cli/search_merge.hpp"
#include "app/cli/search_progress.hpp"
#include "app/cli/subcommands.hpp"
#include "app/launch/search_setup.hpp"
#include "app/storage/haul_file.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"
#include "sim/os/process.hpp"

namespace vklife {
namespace {

Rule soupRuleOf(const Options& options) { return options.rule ? options.rule->rule : Rule(); }

Symmetry symmetryOf(const Options& options) { return options.search.symmetry.value_or(Symmetry()); }

SoupRange wantedSoupsOf(const SearchOptions& options) {
  return soupsFrom(options.first, options.soups).shard(options.shard.index, options.shard.parts);
}

// The census is printed even if its file cannot be written, and the other way round.
ExitCode deliver(const Haul& haul, const SearchFile* file, const Options& options) {
  WriteFailures failures;
  if (file != nullptr) failures.attempt([&] { file->save(haul); });
  failures.attempt([&] { printResult(options.json ? jsonOf(haul) : linesOf(haul)); });
  return failures.exitCode();
}

ExitCode showSoup(const Options& options, const std::string& root, std::uint64_t number) {
  const Document document = documentOfSoup(root, number, symmetryOf(options), soupRuleOf(options));
  if (options.out && !isStandardStream(*options.out)) {
    for (const std::string& notice : saveDocument(*options.out, document)) printNotice(notice);
  } else {
    std::ostringstream text;
    writeDocument(text, document);
    printResult(text.str());
  }
  return ExitCode::Done;
}

ExitCode mergeSearches(const Options& options, const SearchFile* file) {
  const Haul merged = mergeFiles(options.search.merged);
  if (file != nullptr) requireNothingLost(*file, merged);
  if (const auto ranges = merged.soups.ranges(); ranges.size() > 1) {
    printNotice(fmt::format("These files leave {} in the soups. The first is {}.",
                            counted(ranges.size() - 1, "gap"),
                            describe(SoupRange{ranges[0].end, ranges[1].first})));
  }
  return deliver(merged, file, options);
}

class SearchJob {
 public:
  SearchJob(const Options& options, const SearchFile* file) : options_(options), file_(file) {}

  ExitCode run() {
    Haul start = startingHaul();
    const std::uint64_t soupsAtStart = start.soups.size();
    const Search::Means means{openDevice(), options_.tuning.cpu.threads};
    SearchProgress progress(start, wanted_, !options_.search.soups);
    progress.announce(start, means);
    Search search(std::move(start), wanted_, means);
    std::exception_ptr failure;
    try {
      watch(search, progress);
    } catch (...) {
      failure = std::current_exception();
    }
    search.stop();
    progress.erase();
    const Haul haul = search.haul();
    // A search that fails at once leaves no file to stand in the way of the next one.
    const ExitCode exitCode =
        failure && haul.soups.size() == soupsAtStart ? ExitCode::Done : deliver(haul, file_, options_);
    if (failure) std::rethrow_exception(failure);
    if (exitCode != ExitCode::Done) return exitCode;
    if (interruption_.requested()) return exitCodeOf(interruption_);
    return instance_ ? validationVerdict(*instance_) : ExitCode::Done;
  }

 private:
  Haul startingHaul() const {
    const SearchOptions& search = options_.search;
    Haul fresh{soupRuleOf(options_), symmetryOf(options_), search.root ? *search.root : randomRoot()};
    const std::optional<Haul> earlier = file_ != nullptr ? file_->load() : std::nullopt;
    if (!earlier) return fresh;
    // A command with no root names no soups of its own, so the file supplies whatever it leaves out.
    if (!search.root) {
      fresh.root = earlier->root;
      if (!options_.rule) fresh.rule = earlier->rule;
      if (!search.symmetry) fresh.symmetry = earlier->symmetry;
    }
    file_->requireSameSearch(*earlier, fresh);
    return *earlier;
  }

  std::shared_ptr<gpu::Device> openDevice() {
    const auto openInstance = [&]() -> const gpu::Instance& {
      return instance_.emplace(gpu::InstanceOptions{options_.validate});
    };
    return openSearchDevice(openInstance, options_, options_.validate);
  }

  void watch(Search& search, SearchProgress& progress) {
    constexpr double kLookSeconds = 0.05;
    constexpr double kDefaultCheckpointSeconds = 3;
    Stopwatch sinceCheckpoint;
    while (!search.waitFor(kLookSeconds) && !interruption_.requested()) {
      if (progress.due()) progress.show(search.haul());
      if (file_ != nullptr &&
          sinceCheckpoint.seconds() >= options_.checkpointSeconds.value_or(kDefaultCheckpointSeconds)) {
        checkpoint(*file_, search.haul(), progress);
        sinceCheckpoint.restart();
      }
    }
  }

  // The search goes on after a failure, since a later save may yet succeed. It is reported once, until one
  // does.
  void checkpoint(const SearchFile& file, const Haul& haul, SearchProgress& progress) {
    try {
      file.save(haul);
      checkpointFailed_ = false;
    } catch (const WriteError& error) {
      if (std::exchange(checkpointFailed_, true)) return;
      progress.erase();
      printError(fmt::format("{}. The search goes on, and will try again.", error.what()));
    }
  }

  const Options& options_;
  const SearchFile* file_;
  SoupRange wanted_ = wantedSoupsOf(options_.search);
  Interruption interruption_;
  std::optional<gpu::Instance> instance_;
  bool checkpointFailed_ = false;
};

}  // namespace

ExitCode runSearch(const Options& options) {
  const SearchOptions& search = options.search;
  if (search.shownSoup && search.root) return showSoup(options, *search.root, *search.shownSoup);
  // A reader that leaves must not end a search that has a file to write.
  std::optional<PipeTolerance> tolerance;
  std::unique_ptr<SearchFile> file;
  if (options.out) {
    tolerance.emplace();
    file = std::make_unique<SearchFile>(*options.out);
  }
  return search.merged.empty() ? SearchJob(options, file.get()).run() : mergeSearches(options, file.get());
}

}  // namespace vklife
