#include "app/editor/discover/background_search.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "app/launch/open_device.hpp"
#include "app/storage/haul_file.hpp"
#include "app/storage/recipe_file.hpp"
#include "app/storage/saved_searches.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/os/hardware.hpp"

namespace vklife {
namespace {

constexpr SoupRange kEverySoup{0, kSoupNumberLimit};
constexpr double kSecondsToNoticeStop = 0.05;
constexpr double kSecondsBetweenSaves = 10;
// The speed is measured over this many reports.
constexpr std::size_t kReportsInSpeed = 12;

// The window needs more time to take in a larger haul, so large hauls are reported less often.
double secondsBetweenReports(const Haul& haul) {
  return 0.25 + static_cast<double>(haul.objects.size()) / 25'000;
}

}  // namespace

Search::OpenResources searchResourcesBesideWindow(const gpu::Instance& instance, gpu::DeviceInfo card) {
  return [&instance, card = std::move(card)](const SoupSource& source) {
    LazyInstance vulkan(instance);
    Notices none;
    return Search::Resources{
        .device = isWorthADevice(source)
                      ? openDevice(vulkan, {.use = DeviceUse::Search, .current = card}, none)
                      : nullptr,
        .threads = std::max(usableCores(), 2U) - 1,
        .dispatchSeconds = 0.01};
  };
}

BackgroundSearch::BackgroundSearch(Search::OpenResources openResources, std::shared_ptr<const Haul> haul,
                                   std::filesystem::path file, std::filesystem::path recipeFile,
                                   WakeCallback wake)
    : openResources_(std::move(openResources)),
      haul_(std::move(haul)),
      file_(std::move(file), *haul_),
      recipeFile_(std::move(recipeFile)),
      task_([this](const Task::Context& context) { run(context); }, std::move(wake), {haul_, file_.path()}) {}

BackgroundSearch::Progress BackgroundSearch::progress() const {
  // This is read first, so that a search that is reported as finished has its last haul.
  const bool finished = task_.finished();
  Progress progress = task_.progress();
  progress.finished = finished;
  try {
    if (finished) task_.rethrowIfFailed();
  } catch (const std::exception& error) {
    progress.failure = sentenceOf(error.what());
  }
  return progress;
}

void BackgroundSearch::run(const Task::Context& context) {
  Search::Resources resources = openResources_(haul_->source);
  if (resources.device) deviceName_ = resources.device->info().name;
  threads_ = resources.threads;
  Search search(*haul_, kEverySoup, std::move(resources));
  try {
    reportUntilStopped(search, context);
  } catch (...) {
    stopAndSave(search, context);
    throw;
  }
  stopAndSave(search, context);
}

void BackgroundSearch::reportUntilStopped(Search& search, const Task::Context& context) {
  struct Reading {
    double seconds;
    std::uint64_t soups;
  };
  const Stopwatch clock;
  std::deque<Reading> readings{{0, haul_->soups.size()}};
  Stopwatch sinceSave;
  while (!context.stopRequested() && !search.waitFor(kSecondsToNoticeStop)) {
    if (clock.seconds() < readings.back().seconds + secondsBetweenReports(*haul_)) continue;
    haul_ = std::make_shared<const Haul>(search.haul());
    readings.push_back({clock.seconds(), haul_->soups.size()});
    if (readings.size() > kReportsInSpeed) readings.pop_front();
    context.report([&](Progress& progress) {
      progress.haul = haul_;
      progress.worker = search.usesDevice() ? deviceName_ : pluralized(threads_, "core");
      for (std::string& notice : search.takeNotices()) progress.notices.push_back(std::move(notice));
      progress.soupsPerSecond = static_cast<double>(readings.back().soups - readings.front().soups) /
                                (readings.back().seconds - readings.front().seconds);
    });
    if (sinceSave.seconds() < kSecondsBetweenSaves) continue;
    save(context);
    sinceSave.restart();
  }
}

void BackgroundSearch::stopAndSave(Search& search, const Task::Context& context) {
  search.stop();
  haul_ = std::make_shared<const Haul>(search.haul());
  context.report([&](Progress& progress) { progress.haul = haul_; });
  save(context);
  if (const std::string failure = saveRecipesOf(*haul_, recipeFile_).failure; !failure.empty())
    context.report([&](Progress& progress) { progress.notices.push_back(failure); });
}

void BackgroundSearch::save(const Task::Context& context) {
  // The collisions of two bodies take a moment to run again, and their files would crowd out the other
  // searches.
  constexpr std::uint64_t kFewestWorthSaving = 10'000;
  if (haul_->soups.size() == 0 ||
      soupCountOf(haul_->source).value_or(kFewestWorthSaving) < kFewestWorthSaving)
    return;
  std::string cause;
  try {
    writeSavedSearch(file_, *haul_);
  } catch (const std::exception& error) {
    cause = error.what();
  }
  context.report([&](Progress& progress) {
    progress.saveError = cause;
    progress.file = file_.path();
  });
}

}  // namespace vklife
