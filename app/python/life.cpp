#include "app/python/life.hpp"

#include <exception>

#include <fmt/format.h>

#include "app/launch/startup.hpp"
#include "sim/base/errors.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife::python {

Life::Life(Call& call, StartOptions options, InitialState initial)
    : devices_(call.devices),
      options_(std::move(options)),
      shared_(call.devices.sharedFor(options_, call.notices)) {
  if (shared_ == nullptr) {
    session_ = startSession(options_, std::move(initial), nullptr, options_.tuning);
    return;
  }
  const Turns::Turn turn(shared_->turns, call.cancelled);
  try {
    session_ = startSession(options_, std::move(initial), shared_->device,
                            tuningOf(options_, shared_->device->info(), call.notices));
  } catch (const gpu::DeviceLost&) {
    // Each session recovers onto a device of its own, but later ones must not start on the lost one.
    shared_->device = shared_->device->reopen();
    throw;
  }
}

Life::~Life() {
  if (shared_ != nullptr) deviceTurn_.emplace(shared_->turns);
  session_.reset();
}

void Life::use(Call& call, const std::function<void(Session&)>& work) {
  if (&call.devices != &devices_) {
    throw InputError(
        "This universe belongs to the process that this one was forked from. Make it here, or pass it as an "
        "argument, which pickles it.");
  }
  const Turns::Turn turn(turns_, call.cancelled);
  if (shared_ != nullptr) deviceTurn_.emplace(shared_->turns, call.cancelled);
  std::exception_ptr failure;
  try {
    session_->timeline().safely([&] { work(*session_); });
  } catch (...) {
    failure = std::current_exception();
  }
  deviceTurn_.reset();
  call.notify(session_->takeNotices());
  if (failure) std::rethrow_exception(failure);
}

RunOutcome Life::run(const Call& call, RunPlan plan) {
  requireReachable(session_->generation(), plan.steps);
  plan.betweenBatches = [this] {
    if (deviceTurn_) deviceTurn_->yield();
  };
  RunOutcome outcome = HeadlessRun(*session_, std::move(plan), call.cancelled).finish();
  // The run has recovered already. Any other kind of DeviceError would make use() replay it.
  if (outcome.failure)
    throw gpu::OutOfMemory(
        fmt::format("stopped at generation {}. {}", session_->generation(), *outcome.failure));
  return outcome;
}

}  // namespace vklife::python
