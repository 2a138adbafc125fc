#pragma once

#include <array>

#include "app/editor/tab.hpp"

namespace vklife {

// These are in generations per second.
inline constexpr std::array<double, 16> kSpeeds{1,   2,   5,   10,  20,  30,  60,  120,
                                                250, 500, 1e3, 3e3, 1e4, 3e4, 1e5, Pacer::kFlatOut};

// The controls that move a tab through time: running, stepping, the timeline and undo.
class Playback {
 public:
  explicit Playback(Tab& tab) : tab_(tab) { setSpeedIndex(speedIndex_); }

  void toggleRunning();
  void step(std::uint64_t generations);
  std::size_t speedIndex() const { return speedIndex_; }
  void setSpeedIndex(std::size_t index);
  // Returns the generations per frame at the present speed.
  std::uint64_t stepSize() const;

  void undo();
  void redo();
  void stepBack();
  void goTo(std::uint64_t generation);
  // Unlike goTo(), a later call replaces one that is not done.
  void scrubTo(std::uint64_t generation);
  void reset();
  // Goes along the timeline to its last edit, and calls `onArrived` unless that is cancelled.
  void returnToLastEdit(Callback onArrived);

 private:
  void interrupt();
  void retrace(std::string (Canvas::*move)(const ProgressCallback&), const char* verb, const char* done);

  Tab& tab_;
  Runner& runner_ = tab_.runner();
  std::size_t speedIndex_ = 6;
};

}  // namespace vklife
