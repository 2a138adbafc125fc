#include "sim/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <span>
#include <stop_token>
#include <utility>

#include <fmt/format.h>

#include "sim/base/background_task.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/spares.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/classifier.hpp"
#include "sim/search/device/report_reader.hpp"
#include "sim/search/device/seed_queue.hpp"
#include "sim/search/device/soup_kernel.hpp"
#include "sim/search/device/soup_kernel_check.hpp"
#include "sim/search/settling.hpp"
#include "sim/search/soup_counter.hpp"
#include "sim/search/soup_scheduler.hpp"
#include "sim/search/thread_pool.hpp"

namespace vklife {
namespace {

constexpr std::uint64_t kCpuBlockSoups = 32;

}  // namespace

struct Search::Impl {
  // Each thread of the pool has one of these.
  struct WorkerState {
    ObjectClassifier classifier;
    SoupCounter counter;
    ReportReader reader;
  };

  // The CPU runs a few hundred soups, to find out how fast it would be alone.
  struct CpuTrial {
    std::uint64_t soups = 0;
    std::atomic<std::size_t> unfinishedBlocks = 0;
    // This is summed over the threads.
    std::atomic<std::uint64_t> microseconds = 0;
  };

  Impl(Haul haul, SoupRange wanted, Resources given)
      : rule(haul.rule),
        source(haul.source),
        soupCount(wanted.size()),
        resources(std::move(given)),
        scheduler(std::move(haul), wanted) {}

  void run();
  void searchOnCpu(ThreadPool& pool);
  void searchOnDevice(ThreadPool& pool);
  void settle(SoupRange soups, std::size_t thread);
  void settleInPool(std::span<const std::uint64_t> soups, ThreadPool& pool);
  void readInPool(soup_layout::Reports reports, ThreadPool& pool);
  void timeCpu(ThreadPool& pool);
  void leaveDeviceIfSlower(double deviceRate);
  void addNotice(std::string notice);

  Rule rule;
  SoupSource source;
  std::uint64_t soupCount;
  Resources resources;
  SoupScheduler scheduler;
  std::deque<WorkerState> workers;
  Spares<std::u32string> spareReports;
  CpuTrial cpuTrial;
  std::atomic<bool> usesDevice = resources.device && kernelCanRun(source);
  std::atomic<std::uint64_t> settledByDevice = 0;
  // This is set by a request to stop, and also by a failure, so that the pool drops its work.
  std::atomic<bool> stopping = false;
  std::mutex noticesMutex;
  std::vector<std::string> notices;
  BackgroundTask<> task;
};

void Search::Impl::settle(SoupRange soups, std::size_t thread) {
  Finds finds;
  auto& [classifier, counter, reader] = workers[thread];
  if (counter.addFinds(finds, source, soups, classifier, [this] { return stopping.load(); }))
    scheduler.record(soups.first, soups.size(), finds);
}

// The device waits while the pool has many tasks. With few and long ones, the threads have enough to do until
// the next reports come.
void Search::Impl::settleInPool(std::span<const std::uint64_t> soups, ThreadPool& pool) {
  const std::size_t perTask = divideRoundingUp(soups.size(), workers.size());
  while (!soups.empty()) {
    const std::span some = soups.first(std::min(perTask, soups.size()));
    pool.add([this, own = std::vector(some.begin(), some.end())](std::size_t thread) {
      for (const std::uint64_t soup : own) settle({soup, soup + 1}, thread);
    });
    soups = soups.subspan(some.size());
  }
}

void Search::Impl::readInPool(soup_layout::Reports reports, ThreadPool& pool) {
  while (!reports.empty()) {
    std::u32string copy = spareReports.take();
    reports = copyFirstReports(reports, copy);
    pool.add([this, &pool, piece = std::move(copy)](std::size_t thread) mutable {
      auto& [classifier, counter, reader] = workers[thread];
      if (stopping) return;
      const ReportReader::Outcome outcome = reader.read(piece, classifier, scheduler);
      spareReports.giveBack(std::move(piece));
      settledByDevice += outcome.settledCount;
      settleInPool(outcome.unsettled, pool);
    });
  }
}

void Search::Impl::searchOnCpu(ThreadPool& pool) {
  scheduler.startClock();
  // A collision takes about a tenth as long as a soup, so small blocks of them would mostly wait for the
  // scheduler. They start small even so, since a short search must keep every thread busy.
  const std::uint64_t largest = std::holds_alternative<Collisions>(source) ? 1024 : kCpuBlockSoups;
  std::uint64_t size = kCpuBlockSoups;
  for (std::optional<SoupRange> block; !stopping && (block = scheduler.openBlock(size));) {
    size = std::min(size + 1, largest);
    pool.add([this, soups = *block](std::size_t thread) { settle(soups, thread); });
    pool.waitUntilAtMost(2 * workers.size());
  }
}

// The trial's soups are part of the search, and run beside the device. Every thread gets some, since threads
// that share a core slow each other down.
void Search::Impl::timeCpu(ThreadPool& pool) {
  constexpr std::size_t kFewestBlocks = 16;
  for (std::size_t count = 0; count < std::max(workers.size(), kFewestBlocks); ++count) {
    const std::optional<SoupRange> block = scheduler.openBlock(kCpuBlockSoups);
    if (!block) return;
    cpuTrial.soups += block->size();
    ++cpuTrial.unfinishedBlocks;
    pool.add([this, soups = *block](std::size_t thread) {
      const Stopwatch clock;
      settle(soups, thread);
      cpuTrial.microseconds += static_cast<std::uint64_t>(clock.seconds() * 1e6);
      --cpuTrial.unfinishedBlocks;
    });
  }
}

void Search::Impl::leaveDeviceIfSlower(double deviceRate) {
  if (cpuTrial.soups == 0 || stopping) return;
  const double cpuRate =
      1e6 * static_cast<double>(cpuTrial.soups * workers.size()) / static_cast<double>(cpuTrial.microseconds);
  if (deviceRate >= cpuRate) return;
  addNotice(
      fmt::format("The search continues on the CPU alone, which ran {} soups per second against {} on {}.",
                  describeCount(cpuRate), describeCount(deviceRate), resources.device->info().name));
  usesDevice = false;
}

void Search::Impl::addNotice(std::string notice) {
  const std::lock_guard lock(noticesMutex);
  notices.push_back(std::move(notice));
}

// If the search leaves the device, this still finishes the soups that the kernel has been given.
void Search::Impl::searchOnDevice(ThreadPool& pool) {
  const std::optional<SoupKernel::Variant> variant =
      checkedSoupKernelVariant(*resources.device, rule, workers.front().classifier);
  for (std::string& notice : resources.device->checks().takeNotices()) addNotice(std::move(notice));
  if (!variant) {
    usesDevice = false;
    return;
  }
  SoupKernel kernel(*resources.device, *variant, rule, source, soupCount);
  SeedQueue seeds(source, scheduler, static_cast<unsigned>(workers.size()));
  const auto nextBatch = [&](SeedBatch& batch) { seeds.replace(batch); };
  scheduler.startClock();
  const auto onReports = [&](soup_layout::Reports reports) { readInPool(reports, pool); };
  // This leaves out the waits for the soups that the kernel gives up on, which the CPU must run either way.
  double deviceSeconds = 0;
  const auto runUntil = [&](const auto& done) {
    while (!stopping && !done()) {
      const Stopwatch clock;
      if (!kernel.run(resources.dispatchSeconds, nextBatch, onReports)) return false;
      deviceSeconds += clock.seconds();
      pool.waitUntilAtMost(4 * workers.size());
    }
    return !stopping;
  };
  if (!resources.keepsSlowerDevice) {
    // After the warm-up, the dispatches have their full length, and the threads know the common objects.
    constexpr double kWarmUpSeconds = 0.5;
    constexpr double kTrialSeconds = 0.5;
    if (!runUntil([&] { return deviceSeconds > kWarmUpSeconds; })) return;
    deviceSeconds = 0;
    const std::uint64_t settledBefore = settledByDevice;
    timeCpu(pool);
    if (!runUntil([&] { return deviceSeconds > kTrialSeconds && cpuTrial.unfinishedBlocks == 0; })) return;
    leaveDeviceIfSlower(static_cast<double>(settledByDevice - settledBefore) / deviceSeconds);
    if (!usesDevice) seeds.close();
  }
  runUntil([] { return false; });
}

void Search::Impl::run() {
  const ObjectClassifier classifier(rule);
  if (const auto* soups = std::get_if<RandomSoups>(&source);
      soups != nullptr && soupsExplode(*soups, classifier)) {
    throw InputError(fmt::format(
        "the soups of {} explode: too many of them grow without settling for a search to be of use",
        rule.name()));
  }
  for (unsigned thread = 0; thread < std::max(resources.threads, 1U); ++thread)
    workers.push_back({classifier, SoupCounter(rule), ReportReader(detailOf(source))});
  ThreadPool pool(static_cast<unsigned>(workers.size()));
  try {
    if (usesDevice) searchOnDevice(pool);
    if (!usesDevice) searchOnCpu(pool);
    pool.waitUntilAtMost(0);
  } catch (...) {
    stopping = true;
    scheduler.stopClock();
    throw;
  }
  scheduler.stopClock();
}

bool isWorthADevice(const SoupSource& source) {
  // The CPU runs this many in about the time that a device takes to open.
  constexpr std::uint64_t kFewestSoups = 20'000;
  return kernelCanRun(source) && soupCountOf(source).value_or(kFewestSoups) >= kFewestSoups;
}

SoupRange soupsWithin(SoupRange range, const SoupSource& source) {
  const std::uint64_t end = std::min(range.end, soupCountOf(source).value_or(range.end));
  return {std::min(range.first, end), end};
}

Search::Search(Haul haul, SoupRange wanted, Resources resources) {
  if (const std::string why = whyNoObjects(haul.rule); !why.empty()) throw InputError(why);
  wanted = soupsWithin(wanted, haul.source);
  impl_ = std::make_unique<Impl>(std::move(haul), wanted, std::move(resources));
  impl_->task = BackgroundTask<>([&impl = *impl_](const BackgroundTask<>::Context& context) {
    const std::stop_callback onStop(context.stopToken(), [&] { impl.stopping = true; });
    impl.run();
  });
}

Search::~Search() = default;

bool Search::waitFor(double seconds) {
  if (!impl_->task.waitFor(seconds)) return false;
  impl_->task.rethrowIfFailed();
  return true;
}

void Search::stop() {
  impl_->task.requestStop();
  impl_->task.wait();
}

Haul Search::haul() const { return impl_->scheduler.haul(); }

bool Search::usesDevice() const { return impl_->usesDevice; }

std::vector<std::string> Search::takeNotices() {
  const std::lock_guard lock(impl_->noticesMutex);
  return std::exchange(impl_->notices, {});
}

std::uint64_t Search::soupsSettledByDevice() const { return impl_->settledByDevice; }

}  // namespace vklife
