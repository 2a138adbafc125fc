// The GPU's time can be forecast, and HashLife's cannot, so HashLife is the one that has to be tried.
//
// A pattern starts on HashLife, unless it is a large soup or the GPU would finish the run almost at once.
// HashLife is slow at first and then speeds up, so it may fall behind the forecast for a while: for a share
// of the time that the GPU would need for the whole run, plus the time to move the cells there and back.
// Then the GPU takes over. While that runs, HashLife is tried on a copy, for longer and longer at longer and
// longer intervals, and takes over again once it is faster.

#include "sim/engines/auto/auto_engine.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/base/stopwatch.hpp"
#include "sim/engines/sparse/sparse_engine.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/space/tiling.hpp"

namespace vklife {
namespace {

// HashLife takes about this long on one core for a generation of a square of 64x64 cells that it has never
// seen.
constexpr double kSecondsPerNewSquare = 1.5e-7;
// A run that the GPU would finish this soon is not worth an experiment.
constexpr double kTrivialRunSeconds = 0.15;
// Flat cells that take more tiles than this go to the GPU first, since they are more likely a soup than a
// machine.
constexpr double kMaxTilesTriedFirst = 4096;
constexpr double kAutoBatchSeconds = 0.1;
// HashLife may fall behind the forecast by this share of the time that the GPU would need for the whole run.
constexpr double kAllowedLagFraction = 0.25;
// The other engine must be this many times as fast to take over, so that the two do not keep switching.
constexpr double kSpeedupToSwitch = 1.5;
constexpr const char* kGpuIsFullReason = "The pattern is too large for the GPU.";
constexpr const char* kGpuIsWrongReason = "The GPU's kernels for this rule give wrong cells.";

std::string timesAsFast(double ratio) {
  if (ratio < kSpeedupToSwitch) return "about as fast as";
  return ratio < 1e6 ? fmt::format("about {:.0f} times as fast as", ratio)
                     : "over a million times as fast as";
}

}  // namespace

AutoEngine::AutoEngine(const Rule& rule, const Tuning& tuning, CreateSparse createSparse,
                       GpuForecast forecast)
    : Engine(rule, {}),
      tuning_(tuning),
      createSparse_(std::move(createSparse)),
      forecast_(forecast),
      hashLife_(std::make_unique<HashLifeEngine>(rule, tuning.cpu)) {
  switchTo(false, "HashLife is tried first.");
}

void AutoEngine::continueFrom(std::unique_ptr<HashLifeEngine> engine) {
  hashLife_ = std::move(engine);
  setGeneration(hashLife_->generation());
  notYetRun_ = false;
}

void AutoEngine::configure(const Rule& rule, const Tuning& tuning, const EditedShaders& edits) {
  if (sparse_) sparse_->configure(rule, tuning, edits);
  hashLife_->configure(rule, tuning, edits);
  if (rule != this->rule()) {
    switchTo(onGpu_, reason_);
    gpuFailedCheck_ = false;
  }
  tuning_ = tuning;
  setRule(rule);
}

// Traces make no difference to how HashLife prepares.
void AutoEngine::expectTraces() {
  expectsTraces_ = true;
  if (sparse_) sparse_->expectTraces();
}

void AutoEngine::releaseCaches() {
  trial_.reset();
  if (sparse_) sparse_->releaseCaches();
  hashLife_->releaseCaches();
}

std::optional<EngineChoice> AutoEngine::choice() const {
  const auto kindOf = [](bool gpu) { return gpu ? kSparseEngine : kHashLifeEngine; };
  const bool gpuIsBusiest = gpuSeconds_ == hashLifeSeconds_ ? onGpu_ : gpuSeconds_ > hashLifeSeconds_;
  return EngineChoice{kindOf(onGpu_), kindOf(gpuIsBusiest), reason_};
}

std::unique_ptr<HashLifeEngine> AutoEngine::createHashLife() const {
  return std::make_unique<HashLifeEngine>(rule(), tuning_.cpu, hashLife_->baseCase());
}

std::unique_ptr<Engine> AutoEngine::createSparse() const {
  std::unique_ptr<Engine> sparse = createSparse_(rule());
  if (expectsTraces_) sparse->expectTraces();
  return sparse;
}

void AutoEngine::switchTo(bool onGpu, std::string reason) {
  trial_.reset();
  onGpu_ = onGpu;
  reason_ = std::move(reason);
  sinceSwitch_ = {};
  activeEngine().setGeneration(generation());
  activeEngine().forgetSpeed();
}

void AutoEngine::countTiles() {
  const Stopwatch stopwatch;
  tiles_ = tilesOnGpu(*hashLife_->present());
  countSeconds_ = stopwatch.seconds();
  sinceSwitch_.secondsSinceCount = 0;
}

double AutoEngine::transferSeconds() const { return transferSecondsOf(tiles_.value_or(0), rule()); }

bool AutoEngine::gpuCanRun(double tiles) const {
  return !gpuFailedCheck_ && tiles < tooManyTiles_ / rule().planes();
}

bool AutoEngine::moveToGpu(std::string reason) {
  countTiles();
  if (!gpuCanRun(tiles_.value_or(0))) return false;
  try {
    std::unique_ptr<Engine> sparse = createSparse();
    // If the kernels fail their check, the engine chooses the plain CPU code, which HashLife easily beats.
    sparse->prepare(1);
    gpuFailedCheck_ = sparse->choice().has_value();
    if (gpuFailedCheck_) return false;
    sparse->write(hashLife_->cells());
    hashLife_ = createHashLife();
    sparse_ = std::move(sparse);
  } catch (const gpu::OutOfMemory&) {
    tooManyTiles_ = tiles_.value_or(0) / 2;
    return false;
  } catch (const gpu::WrongKernel&) {
    gpuFailedCheck_ = true;
    return false;
  }
  switchTo(true, std::move(reason));
  return true;
}

void AutoEngine::moveToHashLife(std::unique_ptr<HashLifeEngine> engine, std::string reason) {
  engine->fill(kEverywhere, {});
  engine->write(sparse_->cells());
  hashLife_ = std::move(engine);
  switchTo(false, std::move(reason));
  tiles_.reset();
  // A new engine gives the old one's memory back, and can still restore its snapshots.
  sparse_.reset();
  sparse_ = createSparse();
}

void AutoEngine::leaveFullGpu() {
  tooManyTiles_ = tiles_.value_or(0) / 2;
  moveToHashLife(createHashLife(), kGpuIsFullReason);
  gpuFullAt_ = generation();
}

bool AutoEngine::leaveFullHashLife() {
  // If neither engine has got past this generation, they must not switch back and forth forever.
  if (std::exchange(gpuFullAt_, std::nullopt) == generation()) return false;
  // The old limit was only a guess, and other programs may have freed memory since.
  tooManyTiles_ = kMaxExpandedTiles;
  return moveToGpu("HashLife ran out of memory.");
}

Engine& AutoEngine::activeEngineForEdit() {
  trial_.reset();
  gpuFullAt_.reset();
  // A lead that HashLife gained on the old cells does not predict its speed on the new ones.
  sinceSwitch_.secondsBehindGpu = std::max(sinceSwitch_.secondsBehindGpu, 0.0);
  if (!onGpu_) tiles_.reset();
  return activeEngine();
}

void AutoEngine::moveToGpuIfLarge(double tiles) {
  const bool gpuIsFaster = forecast_.seconds(1024, tiles) < 1024 * tiles * kSecondsPerNewSquare;
  if (!onGpu_ && notYetRun_ && tiles > kMaxTilesTriedFirst && tiles < tooManyTiles_ && gpuIsFaster)
    moveToGpu("The GPU is tried first, since the pattern is large.");
}

void AutoEngine::stamp(const Pattern& pattern, Blend blend) {
  moveToGpuIfLarge(static_cast<double>(pattern.tiles().size()));
  activeEngineForEdit().stamp(pattern, blend);
}

void AutoEngine::fill(const Rect& region, const Soup& soup) {
  if (region.contains(kEverywhere) && soup.density == 0) {
    if (onGpu_) sparse_->fill(region, soup);
    notYetRun_ = true;
    switchTo(false, "HashLife is tried first.");
  } else if (soup.density > 0) {
    moveToGpuIfLarge(tilesAcross(region).area());
  }
  activeEngineForEdit().fill(region, soup);
}

std::optional<Snapshot> AutoEngine::take(std::uint64_t maxBytes) {
  return onGpu_ ? sparse_->snapshots()->take(maxBytes) : std::nullopt;
}

bool AutoEngine::matches(const Snapshot& /*snapshot*/) {
  throw std::logic_error("the auto engine cannot compare snapshots");
}

void AutoEngine::restore(const Snapshot& snapshot) {
  sparse_->snapshots()->restore(snapshot);
  hashLife_ = createHashLife();
  switchTo(true, "The GPU was running when the pattern was last at this generation.");
}

void AutoEngine::chooseAtStart(const Count& horizon) {
  if (!std::exchange(notYetRun_, false) || onGpu_) return;
  countTiles();
  const double generations = horizon.toDouble();
  const double onGpu = forecast_.secondsWithGrowth(generations, tiles_.value_or(0));
  const auto squares = static_cast<double>(hashLife_->present()->branches(kTileShift).size() - 1);
  const double onHashLife =
      kSecondsPerNewSquare * squares * std::max(generations, 16.0) / tuning_.cpu.threads;
  if (onGpu < kTrivialRunSeconds && onGpu + 2 * transferSeconds() < onHashLife)
    moveToGpu("The GPU needs only a moment for this.");
}

double AutoEngine::prepare(std::uint64_t generations) {
  if (generations > 0) chooseAtStart(generations);
  return activeEngine().prepare(generations);
}

Work AutoEngine::runOnHashLife(const Batch& batch, const CancelCallback& cancelled) {
  // Counting takes at most a twentieth of the time.
  if (!tiles_ || sinceSwitch_.secondsSinceCount > 20 * countSeconds_) countTiles();
  const double tiles = tiles_.value_or(0);
  const bool fits = gpuCanRun(tiles);
  const double wholeRun = forecast_.secondsWithGrowth(batch.horizon.toDouble(), tiles + 1);
  // HashLife's current step adds no generations until it is done, so the time for it is allowed in advance.
  const double nextStep =
      forecast_.secondsWithGrowth(std::min(stride(), batch.horizon).toDouble(), tiles + 1);
  const double allowedLag =
      2 * transferSeconds() +
      std::clamp(kAllowedLagFraction * wholeRun + nextStep / kSpeedupToSwitch, 0.01, maxLagSeconds_);
  if (fits && sinceSwitch_.secondsBehindGpu > allowedLag &&
      moveToGpu("HashLife was slower than the GPU on this pattern.")) {
    maxLagSeconds_ *= 2;
    return runOnGpu(batch, cancelled);
  }

  Batch shortened = batch;
  if (fits)
    shortened.seconds = std::min(batch.seconds, std::max(allowedLag - sinceSwitch_.secondsBehindGpu, 0.002));
  const Work work = hashLife_->runBatch(shortened, cancelled);
  const double generations = (hashLife_->generation() - generation()).toDouble();
  // An optional trace slows HashLife more than the GPU. That must not cause a switch, so the forecast is for
  // single generations too.
  const bool optionalTrace = batch.trace != nullptr && batch.horizon > 1;
  const double forecast = optionalTrace ? generations * forecast_.seconds(1, tiles + 1)
                                        : forecast_.seconds(generations, tiles + 1);
  // A lead counts for little once the pattern has changed, so it is capped at the time of one long step.
  sinceSwitch_.secondsBehindGpu =
      fits ? std::max(sinceSwitch_.secondsBehindGpu + work.seconds - forecast / kSpeedupToSwitch,
                      -4 * batch.stepSeconds)
           : 0;
  sinceSwitch_.secondsSinceCount += work.seconds;
  sinceSwitch_.seconds += work.seconds;
  hashLifeSeconds_ += work.seconds;
  if (!fits) {
    reason_ = gpuFailedCheck_ ? kGpuIsWrongReason : kGpuIsFullReason;
  } else if (generations > 0 && sinceSwitch_.secondsBehindGpu <= 0) {
    reason_ = fmt::format("HashLife is {} the GPU would be.",
                          timesAsFast(forecast / std::exchange(sinceSwitch_.seconds, 0)));
  }
  return work;
}

Work AutoEngine::runOnGpu(const Batch& batch, const CancelCallback& cancelled) {
  const Stopwatch stopwatch;
  const Work work = sparse_->runBatch(batch, cancelled);
  const double seconds = stopwatch.seconds();
  const double generations = (sparse_->generation() - generation()).toDouble();
  setGeneration(sparse_->generation());
  // A kernel that only this batch needed has failed its check.
  if (sparse_->choice()) {
    gpuFailedCheck_ = true;
    moveToHashLife(createHashLife(), kGpuIsWrongReason);
    return work;
  }
  gpuSeconds_ += seconds;
  sinceSwitch_.seconds += seconds;
  sinceSwitch_.secondsSinceTrial += seconds;
  if (generations == 0) return work;
  const double awake = work.cellUpdates / generations / (kTileSize * kTileSize);
  tiles_ = std::max(awake, static_cast<double>(sparse_->heldTiles().value_or(0)));
  // A universe that is all asleep takes no time, so it does not measure the GPU's speed.
  if (awake > 0) forecast_.learn(generations, awake, seconds);
  tryHashLife(batch, forecast_.seconds(generations, awake) / generations);
  return work;
}

void AutoEngine::tryHashLife(const Batch& batch, double secondsPerGeneration) {
  constexpr double kMinWaitSeconds = 0.05;
  constexpr double kLongestTrialSeconds = 30;
  const double secondsLeft = batch.horizon.toDouble() * secondsPerGeneration;
  if (trial_ && trial_->over()) {
    auto [engine, measured] = trial_->take();
    trial_.reset();
    sinceSwitch_.secondsSinceTrial = 0;
    if (measured * kSpeedupToSwitch > secondsPerGeneration) {
      reason_ = fmt::format("The GPU is {} HashLife was when last tried.",
                            timesAsFast(measured / secondsPerGeneration));
    } else if (secondsLeft > 2 * transferSeconds()) {
      moveToHashLife(std::move(engine), fmt::format("HashLife is {} the GPU was.",
                                                    timesAsFast(secondsPerGeneration / measured)));
    }
  } else if (!trial_ && secondsLeft > 4 * transferSeconds() &&
             sinceSwitch_.secondsSinceTrial >
                 std::max({kMinWaitSeconds, sinceSwitch_.seconds / 2, 20 * transferSeconds()})) {
    std::unique_ptr<HashLifeEngine> engine = createHashLife();
    engine->setGeneration(generation());
    trial_.emplace(std::move(engine), sparse_->cells(), Batch{batch.horizon, 0, batch.stepSeconds},
                   std::min(sinceSwitch_.seconds / 2, kLongestTrialSeconds), secondsPerGeneration / 4);
  }
}

Work AutoEngine::runBatch(const Batch& batch, const CancelCallback& cancelled) {
  chooseAtStart(batch.horizon);
  activeEngine().setGeneration(generation());
  try {
    const Work work = onGpu_ ? runOnGpu(batch, cancelled) : runOnHashLife(batch, cancelled);
    setGeneration(activeEngine().generation());
    return work;
  } catch (const gpu::OutOfMemory&) {
    setGeneration(activeEngine().generation());
    if (onGpu_) {
      leaveFullGpu();
    } else if (!leaveFullHashLife()) {
      throw;
    }
    return {};
  } catch (...) {
    setGeneration(activeEngine().generation());
    throw;
  }
}

Work AutoEngine::compute(std::uint64_t generations, const CancelCallback& cancelled) {
  Work work;
  for (const Count end = generation() + generations; generation() < end && !cancelled();)
    work += runBatch({end - generation(), kAutoBatchSeconds}, cancelled);
  return work;
}

Work AutoEngine::computeTraced(std::uint64_t generations, Trace& trace, const CancelCallback& cancelled) {
  Work work;
  // A trace needs every generation, so the horizon keeps HashLife from counting on long steps.
  for (const Count end = generation() + generations; generation() < end && !cancelled();)
    work += runBatch(
        {.maxGenerations = end - generation(), .seconds = kAutoBatchSeconds, .horizon = 1, .trace = &trace},
        cancelled);
  return work;
}

EngineInfo autoEngineInfo() {
  return {.kind = kAutoEngine,
          .help =
              "The fastest engine for the grid. On the unbounded plane, it measures sparse against hashlife "
              "as it runs.",
          .rank = 15,
          .needsDevice = true,
          .needsEdges = false,
          .whyUnsupported =
              [](const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device) {
                const std::string reason = whyNotHashLife(rule, grid, device);
                return reason.empty() ? whyNotOnBitPlanes(rule) : reason;
              },
          .create = [](const EngineArguments& arguments) -> std::unique_ptr<Engine> {
            return std::make_unique<AutoEngine>(
                arguments.rule, arguments.tuning,
                [device = arguments.device](const Rule& rule) {
                  return sparseEngineInfo().create({device, rule, {}, {}, {}});
                },
                GpuForecast::guessFor(arguments.device->info(), arguments.rule));
          }};
}

}  // namespace vklife
