#include "app/cli/headless_run.hpp"

#include <new>
#include <utility>

#include <fmt/format.h>

#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

// Long enough that the pauses between batches cost nothing, and short enough for Ctrl+C.
constexpr double kBatchSeconds = 0.1;

}  // namespace

HeadlessRun::HeadlessRun(Engine& engine, RunPlan plan, const Interruption& interruption)
    : engine_(engine),
      plan_(std::move(plan)),
      interruption_(interruption),
      start_(engine.generation()),
      batcher_(kBatchSeconds) {
  if (plan_.identifies) outcome_.identity = Identity{};
}

bool HeadlessRun::advance(std::uint64_t generations) {
  const std::uint64_t wanted = engine_.generation() + generations;
  const std::uint64_t end = std::min(wanted, start_ + plan_.steps);
  try {
    if (!std::exchange(started_, true)) observe();
    while (engine_.generation() < end && !cutShort()) {
      step(end - engine_.generation());
      observe();
      if (plan_.afterBatch) plan_.afterBatch();
      if (!plan_.label.empty())
        progress_.show(fmt::format("{} {} of {}", plan_.label, engine_.generation(), start_ + plan_.steps));
    }
  } catch (const gpu::OutOfMemory& error) {
    outcome_.shortage = error.what();
  } catch (const std::bad_alloc&) {
    outcome_.shortage = gpu::kOutOfMemoryAdvice;
  }
  return engine_.generation() == wanted && !cutShort();
}

RunOutcome HeadlessRun::finish() {
  advance(plan_.steps);
  progress_.erase();
  identifier_.reset();
  outcome_.interrupted = interruption_.requested();
  return outcome_;
}

bool HeadlessRun::cutShort() const {
  const bool identified = outcome_.identity && outcome_.identity->kind != Identity::Kind::Unknown;
  return identified || outcome_.shortage || interruption_.requested();
}

std::uint64_t HeadlessRun::nextSampleFrom(std::uint64_t generation) const {
  const std::uint64_t first = plan_.firstSample.value_or(start_);
  return first + divideRoundingUp(std::max(generation, first) - first, plan_.every) * plan_.every;
}

void HeadlessRun::step(std::uint64_t most) {
  if (plan_.identifies) most = 1;
  if (plan_.sample) most = std::min(most, nextSampleFrom(engine_.generation() + 1) - engine_.generation());
  engine_.prepare(most);
  const Stopwatch stopwatch;
  outcome_.cellUpdates += batcher_.advance(engine_, most).cellUpdates;
  outcome_.seconds += stopwatch.seconds();
}

void HeadlessRun::observe() {
  if (plan_.sample && nextSampleFrom(engine_.generation()) == engine_.generation()) plan_.sample();
  if (!plan_.identifies) return;
  if (!identifier_) identifier_.emplace(engine_);
  outcome_.identity =
      identifier_->look([&](double /*share*/) { return !interruption_.requested(); }).value_or(Identity{});
}

}  // namespace vklife
