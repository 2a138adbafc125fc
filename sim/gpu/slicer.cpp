#include "sim/gpu/slicer.hpp"

#include <algorithm>
#include <cmath>

namespace vklife::gpu {
namespace {

constexpr double kSliceSeconds = 0.010;
// Recording takes about as long as a small dispatch runs, so the device should not wait for many.
constexpr std::uint32_t kMostDispatches = 128;

}  // namespace

void Slicer::dispatch(Commands& commands, const Dispatch& whole, double work) {
  const double budget = workPerSecond_ * kSliceSeconds;
  const std::size_t axis = whole.groups[1] > 1 ? 1 : 0;
  const double groups = whole.groups[axis];
  const double slices = std::clamp(std::floor(work / budget), 1.0, groups);
  const auto groupsPerSlice = static_cast<std::uint32_t>(std::ceil(groups / slices));

  Dispatch slice = whole;
  for (std::uint32_t first = 0; first < whole.groups[axis]; first += groupsPerSlice) {
    if (workInSubmission_ >= budget || dispatchesInSubmission_ >= kMostDispatches) {
      commands.submit();
      workInSubmission_ = 0;
      dispatchesInSubmission_ = 0;
    }
    // Slices write different cells, but validation cannot know that.
    if (first > 0) commands.kernelBarrier();
    slice.firstGroup[axis] = first;
    slice.groups[axis] = std::min(groupsPerSlice, whole.groups[axis] - first);
    commands.dispatch(slice);
    workInSubmission_ += work * slice.groups[axis] / groups;
    ++dispatchesInSubmission_;
  }
  workSinceLearning_ += work;
}

void Slicer::learn(double seconds) {
  if (seconds > 0 && workSinceLearning_ > 0) {
    // A short run is mostly overhead, so it can show that the device is fast, but not that it is slow.
    const double least = seconds < kSliceSeconds / 10 ? workPerSecond_ : 0;
    workPerSecond_ = std::max(workSinceLearning_ / seconds, least);
  }
  workSinceLearning_ = 0;
  workInSubmission_ = 0;
  dispatchesInSubmission_ = 0;
}

}  // namespace vklife::gpu
