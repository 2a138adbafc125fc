#include "app/launch/late_device.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "sim/gpu/errors.hpp"
#include "sim/space/tiling.hpp"
#include "sim/tree/quadtree.hpp"

namespace vklife {
namespace {

// Starting Vulkan takes about this long with NVIDIA's driver.
constexpr double kOpeningSeconds = 0.2;
// A shorter time on HashLife says too little about the rest of the run.
constexpr double kMinLagSeconds = 0.05;
// A GPU draws a soup at once, while the CPU needs as long for this many tiles as Vulkan needs to start.
constexpr double kMaxSoupTilesOnCpu = 1 << 15;

bool isHugeSoup(const Edit& edit) {
  const auto* filling = std::get_if<Filling>(&edit);
  return filling != nullptr && filling->soup.density > 0 &&
         tilesAcross(filling->region).area() > kMaxSoupTilesOnCpu;
}

}  // namespace

bool canStartWithoutDevice(const StartOptions& options, const InitialState& initial) {
  // These options are checked against the device, so their errors must come before the run.
  const bool concernsDevice =
      options.device || options.validate || options.shaderFolder || options.tuning.cell != CellTuning();
  // A scene's grid may depend on the device, and a script may choose any grid.
  return !concernsDevice && !options.engine && options.scene == nullptr && !options.script &&
         fastestEngine(initial.document.rule, initial.document.topology) == kAutoEngine &&
         std::ranges::none_of(initial.edits, isHugeSoup);
}

void DriverThreads::start(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  tasks_.remove_if(std::mem_fn(&BackgroundTask<>::finished));
  tasks_.emplace_back(std::move(work));
}

bool DriverThreads::busy() const {
  const std::scoped_lock lock(mutex_);
  return !std::ranges::all_of(tasks_, &BackgroundTask<>::finished);
}

void DriverThreads::wait() const {
  while (busy()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// HashLife gets the benefit of the doubt: its step is taken to be almost done.
bool LateDevice::Pace::favors(const GpuForecast& gpu) const {
  if (std::isinf(tiles)) return false;
  const double reached = generations + generationsInStep;
  const double lag = seconds - gpu.seconds(reached, tiles);
  const double rest = generationsLeft - generationsInStep;
  const double saving = seconds / reached * rest - gpu.secondsWithGrowth(generationsLeft, tiles);
  const double cost = kOpeningSeconds + 2 * transferSeconds;
  // `saving` may be too low, since it ignores later runs and assumes that the pattern grows on the GPU. So a
  // long lag is enough by itself.
  return lag > kMinLagSeconds && (saving > cost || lag > 2 * cost);
}

void LateDevice::startRun() {
  sinceUpdate_.restart();
  generationAtUpdate_ = session_.generation();
}

void LateDevice::measure(const Count& generationsLeft) {
  // Counting the tiles takes at most one part in this many of the time.
  constexpr double kSecondsPerCountSecond = 50;
  constexpr double kSecondsPerCopiedByte = 2e-9;
  const double seconds = sinceUpdate_.seconds();
  pace_.seconds += seconds;
  pace_.generations += (session_.generation() - generationAtUpdate_).toDouble();
  pace_.generationsLeft = generationsLeft.toDouble();
  pace_.generationsInStep =
      std::min(session_.inspect(std::mem_fn(&Engine::stride)), generationsLeft).toDouble();
  secondsUntilCount_ -= seconds;
  // A count needs a copy of HashLife's tree. One that was just loaded has its copy, so the first count comes
  // before any step. That count's time then says too little about the next one's.
  if (secondsUntilCount_ < 0 && (pace_.tiles == 0 || pace_.seconds > kMinLagSeconds) && generationsLeft > 0) {
    const Stopwatch counting;
    const std::shared_ptr<const Quadtree> tree = session_.inspect(std::mem_fn(&Engine::cells)).asTree();
    pace_.tiles = tilesOnGpu(*tree);
    pace_.transferSeconds = transferSecondsOf(pace_.tiles, session_.rule());
    const double copySeconds = kSecondsPerCopiedByte * static_cast<double>(tree->bytes());
    secondsUntilCount_ = kSecondsPerCountSecond * std::max(counting.seconds(), copySeconds);
  }
  startRun();
}

void LateDevice::update(const Count& generationsLeft, bool traces) {
  if (finished_) return;
  measure(generationsLeft);
  if (generationsLeft == 0 || pace_.seconds < kMinLagSeconds) return;
  if (opening_.valid()) {
    if (opening_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) finishOpening();
    return;
  }
  const GpuForecast gpu =
      device_ ? GpuForecast::guessFor(*device_, session_.rule()) : GpuForecast::ofFastGpu(session_.rule());
  if (pace_.favors(gpu)) {
    startOpening(traces);
  } else if (std::isinf(pace_.tiles) || pace_.seconds < gpu.seconds(pace_.generations, pace_.tiles)) {
    // A lead says little about the future, since the pattern may turn chaotic.
    pace_.seconds = pace_.generations = 0;
  }
}

void LateDevice::startOpening(bool traces) {
  const auto open = std::make_shared<std::packaged_task<Opened()>>(
      [lend = source_.lend, rule = session_.rule(), pace = pace_, traces] {
        Opened opened;
        lend([&](gpu::Device& device) {
          opened = {device.info(), pace.favors(GpuForecast::guessFor(device.info(), rule))};
          if (opened.hasKernels) buildSparseKernels(device, rule, pace.tiles, traces);
        });
        return opened;
      });
  try {
    std::future<Opened> result = open->get_future();
    threads_.start([open] { (*open)(); });
    opening_ = std::move(result);
  } catch (const std::system_error& noMoreThreads) {
    giveUp(noMoreThreads);
  }
}

void LateDevice::finishOpening() {
  Opened opened;
  try {
    opened = opening_.get();
  } catch (const std::exception& error) {
    return giveUp(error);
  }
  device_ = std::move(opened.device);
  // With no device, this gives the notice that says why.
  if (opened.hasKernels || !device_) attachNow();
}

void LateDevice::giveUp(const std::exception& cause) {
  finished_ = true;
  session_.notify(fmt::format("The Vulkan device cannot be used, so this runs on the CPU. {}", cause.what()));
}

bool LateDevice::attachNow() {
  if (std::exchange(finished_, true)) return false;
  if (opening_.valid()) opening_.wait();
  try {
    Notices notices;
    std::shared_ptr<gpu::Device> device = source_.take(notices);
    for (std::string& notice : notices) session_.notify(std::move(notice));
    if (device) session_.setDevice(std::move(device));
  } catch (const gpu::DeviceError& error) {
    giveUp(error);
  }
  return session_.device() != nullptr;
}

}  // namespace vklife
