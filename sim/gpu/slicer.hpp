#pragma once

#include <cstdint>

#include "sim/gpu/commands.hpp"

namespace vklife::gpu {

// Cuts a stream of dispatches into submissions of a few milliseconds, splitting a long dispatch if need be.
// That leaves room for the desktop's own drawing, and keeps clear of drivers' watchdogs.
class Slicer {
 public:
  // The rate is a first guess, in the caller's units of work.
  explicit Slicer(double workPerSecond) : workPerSecond_(workPerSecond) {}

  // A slice has its own gl_NumWorkGroups, so the kernel must not read that.
  void dispatch(Commands& commands, const Dispatch& whole, double work);
  // Takes the time of everything dispatched since the last call, or 0 if that says nothing of the rate.
  void learn(double seconds);

 private:
  double workPerSecond_;
  double workSinceLearning_ = 0;
  double workInSubmission_ = 0;
  std::uint32_t dispatchesInSubmission_ = 0;
};

}  // namespace vklife::gpu
