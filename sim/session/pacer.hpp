#pragma once

#include <cstdint>
#include <limits>

namespace vklife {

// Keeps to a number of generations per second. Times are seconds on any steady clock.
class Pacer {
 public:
  static constexpr double kFlatOut = std::numeric_limits<double>::infinity();

  // The first generation is due at once.
  void start(double generationsPerSecond, double now);
  // Generations that fall far behind are dropped, so that a stall is not followed by a rush.
  std::uint64_t due(double now);
  void did(std::uint64_t generations);
  // Generations fall due no more often than a display could show them.
  double nextTime() const;

 private:
  double rate_ = kFlatOut;
  double owed_ = 0;
  double lastTime_ = 0;
};

}  // namespace vklife
