#pragma once

#include "sim/gpu/instance.hpp"
#include "sim/lab/measurement.hpp"

namespace vklife {

// How a trial fares in a window of 1920x1080, flat out and zoomed out, drawn at 60 Hz.
struct FramesResult {
  Measurement headless;
  double cellUpdatesPerSecond = 0;
  std::size_t frames = 0;
  // Those that showed a later generation than the one before.
  std::size_t freshFrames = 0;
  // From when a frame is due until it is drawn.
  double medianFrameSeconds = 0;
  double percentile99FrameSeconds = 0;
  // A frame's mean time on the device, sampling the view and drawing it.
  double viewSeconds = 0;
  double drawSeconds = 0;
  double fillSeconds = 0;
  // Population, bounds and hash, which are one pass.
  double summarySeconds = 0;
};

// Off screen, through the window's own workspace, runner and passes.
FramesResult measureFrames(const gpu::Instance& instance, gpu::Device& device, const Trial& trial);

}  // namespace vklife
