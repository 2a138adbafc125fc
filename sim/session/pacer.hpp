#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "sim/base/count.hpp"

namespace vklife {

struct Speed {
  static constexpr double kFlatOut = std::numeric_limits<double>::infinity();

  // Past flat out, a run takes one long step per frame. A doubling step grows with the generation.
  enum class Steps : std::uint8_t { Single, Fixed, Doubling };

  double stepsPerSecond = kFlatOut;
  Steps steps = Steps::Single;
  // A fixed step has 2^exponent generations.
  int exponent = 0;

  bool leaps() const { return steps != Steps::Single; }
  Count stepAt(const Count& generation) const;

  friend bool operator==(const Speed&, const Speed&) = default;
};

// Keeps to a speed. Times are seconds on any steady clock.
class Pacer {
 public:
  // HashLife could pass any generation at once, so on the unbounded plane flat out means at most 2^16 per
  // frame.
  static constexpr int kFlatOutExponent = 16;

  // The first step is due at once.
  void start(Speed speed, double now);
  // Steps that fall far behind are dropped, so that a stall is not followed by a rush.
  Count due(double now, const Count& generation = 0, bool unbounded = false);
  void did(const Count& generations);
  // Steps fall due no more often than a display could show them.
  double nextTime() const;

  // A long step that has begun.
  struct Leap {
    Count generations;
    Count done;
    double startTime;
  };
  const std::optional<Leap>& leap() const { return leap_; }

 private:
  Speed speed_;
  double rate_ = Speed::kFlatOut;
  double owed_ = 0;
  double lastTime_ = 0;
  std::optional<Leap> leap_;
};

}  // namespace vklife
