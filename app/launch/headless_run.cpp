#include "app/launch/headless_run.hpp"

#include <array>
#include <new>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife {

void requireReachable(const Count& generation, const Count& steps) {
  if (generation + steps <= Count::largestWritten()) return;
  throw InputError(fmt::format("--steps: the run would pass generation 10^{}, the last that a file can hold",
                               Count::kLargestPowerOfTen));
}

HeadlessRun::HeadlessRun(Session& session, RunPlan plan, Cancelled interrupted)
    : session_(session),
      plan_(std::move(plan)),
      interrupted_(std::move(interrupted)),
      end_(session.generation() + plan_.steps),
      nextSample_(plan_.firstSample.value_or(session.generation())),
      nextLook_(session.generation()) {
  constexpr std::size_t kWritersBytes = 4 << 20;
  roomToSave_.resize(kWritersBytes, 0);
  nextSample_ += divideRoundingUp(std::max(nextLook_, nextSample_) - nextSample_, plan_.every) * plan_.every;
  if (plan_.identifies) outcome_.identity = Identity{};
  Timeline& timeline = session_.timeline();
  timeline.setHeadless();
  timeline.cancelRunsWhen(interrupted_);
  timeline.takeStatistics();
}

bool HeadlessRun::advance(const Count& generations) {
  const Count wanted = session_.generation() + generations;
  const Count end = std::min(wanted, end_);
  const auto run = [&] {
    for (observe(); session_.generation() < end && !cutShort(); observe()) stepTowards(end);
  };
  while (!outcome_.failure && !attempt(run)) ++recoveries_;
  return session_.generation() == wanted && !cutShort();
}

// Returns whether the action finished. A failure that leaves no valid cells to save is rethrown.
bool HeadlessRun::attempt(const std::function<void()>& action) {
  constexpr int kMostRecoveries = 3;
  const auto fail = [&](const char* message, bool mayPass) {
    if (!session_.timeline().whole()) throw gpu::DeviceError(message);
    if (mayPass && recoveries_ < kMostRecoveries) {
      session_.notify(message);
    } else {
      outcome_.failure = message;
    }
    return false;
  };
  try {
    session_.timeline().safely(action);
    return true;
  } catch (const gpu::OutOfMemory& error) {
    return fail(error.what(), false);
  } catch (const std::bad_alloc&) {
    return fail(gpu::kOutOfMemoryAdvice, false);
  } catch (const gpu::DeviceError& error) {
    return fail(error.what(), true);
  }
}

RunOutcome HeadlessRun::finish() {
  advance(plan_.steps);
  identifier_.reset();
  const StepStatistics statistics = session_.timeline().takeStatistics();
  outcome_.seconds = statistics.wallSeconds;
  outcome_.cellUpdates = statistics.work.cellUpdates;
  outcome_.interrupted = interrupted_();
  return outcome_;
}

bool HeadlessRun::cutShort() const {
  const bool identified = outcome_.identity && outcome_.identity->kind != Identity::Kind::Unknown;
  return identified || outcome_.failure || interrupted_();
}

bool HeadlessRun::pauseBetweenBatches() const {
  if (plan_.betweenBatches) plan_.betweenBatches();
  return true;
}

// Stops at the next generation whose cells are to be observed, if that comes first.
void HeadlessRun::stepTowards(Count generation) {
  if (plan_.identifies) generation = std::min(generation, nextLook_);
  if (plan_.visitAt) generation = std::min(generation, *plan_.visitAt);
  const bool traces = plan_.sample && nextSample_ - session_.generation() <= plan_.every &&
                      session_.inspect([&](Engine& engine) { return isQuickerToTrace(engine, plan_.every); });
  if (plan_.sample && !traces) generation = std::min(generation, nextSample_);
  const Count generations = generation - session_.generation();
  session_.inspect([&](Engine& engine) {
    if (traces) engine.expectTraces();
    engine.prepare(generations.atMost());
  });
  if (traces) {
    pauseBetweenBatches();
    traceBatch(generations);
  } else {
    session_.timeline().advanceTo(generation, [&](double /*share*/) { return pauseBetweenBatches(); });
  }
}

void HeadlessRun::traceBatch(const Count& most) {
  const Count from = session_.generation();
  Trace trace;
  try {
    session_.timeline().advance(most, trace);
  } catch (...) {
    sampleTrace(from, trace);
    throw;
  }
  sampleTrace(from, trace);
}

void HeadlessRun::sampleTrace(const Count& from, const Trace& trace) {
  std::vector<PopulationSample> samples;
  for (; nextSample_ - from <= trace.generations.size(); nextSample_ += plan_.every)
    samples.push_back({nextSample_, trace.generations[(nextSample_ - from).atMost() - 1].population});
  if (!samples.empty()) plan_.sample(samples);
}

// Each generation is observed once, even if a recovery runs it again.
void HeadlessRun::observe() {
  if (session_.generation() == plan_.visitAt) {
    plan_.visitAt.reset();
    plan_.visit();
  }
  if (plan_.sample && session_.generation() == nextSample_) {
    plan_.sample(std::array{PopulationSample{nextSample_, session_.timeline().summarize().population}});
    nextSample_ += plan_.every;
  }
  if (!plan_.identifies || session_.generation() != nextLook_) return;
  const ProgressCallback goOn = [&](double /*share*/) { return !interrupted_(); };
  session_.borrowEngine([&](Engine& engine) {
    if (!identifier_) identifier_.emplace(engine);
    outcome_.identity = identifier_->look(engine, goOn).value_or(Identity{});
    const bool last = cutShort() || nextLook_ == end_;
    nextLook_ += last ? 1 : identifier_->generationsToNextLook(engine, (end_ - nextLook_).atMost(), goOn);
  });
}

}  // namespace vklife
