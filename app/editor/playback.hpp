#pragma once

#include <span>

#include "app/editor/tab.hpp"

namespace vklife {

// These are the positions of the speed control, from the slowest.
std::span<const Speed> speeds();

// The controls that move a tab through time: running, stepping, the timeline and undo.
class Playback {
 public:
  static constexpr Speed kUsualSpeed{60};

  explicit Playback(Tab& tab) : tab_(tab) { setSpeed(kUsualSpeed); }

  void toggleRunning();
  void step(const Count& generations);
  std::size_t speedIndex() const { return speedIndex_; }
  Speed speed() const { return speeds()[speedIndex_]; }
  void setSpeedIndex(std::size_t index);
  // The speed must be one of speeds().
  void setSpeed(const Speed& speed);
  // Returns the generations per frame at the present speed.
  Count stepSize() const;

  void undo();
  void redo();
  void stepBack();
  void goTo(const Count& generation);
  // Unlike goTo(), a later call replaces one that is not done.
  void scrubTo(const Count& generation);
  void reset();
  // Changes the generation count, and no cell.
  void renumber(const Count& generation);
  // Goes along the timeline to its last edit, and calls `onArrived` unless that is cancelled.
  void returnToLastEdit(Callback onArrived);

 private:
  void interrupt();
  void retrace(std::string (Canvas::*move)(const ProgressCallback&), const char* verb, const char* done);

  Tab& tab_;
  Runner& runner_ = tab_.runner();
  std::size_t speedIndex_ = 0;
};

}  // namespace vklife
