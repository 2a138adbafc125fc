#include "sim/session/pacer.hpp"

#include <algorithm>

namespace vklife {
namespace {

constexpr double kLongestBacklog = 0.25;
constexpr double kShortestWait = 0.004;

}  // namespace

void Pacer::start(double generationsPerSecond, double now) {
  rate_ = generationsPerSecond;
  owed_ = 1;
  lastTime_ = now;
}

std::uint64_t Pacer::due(double now) {
  if (rate_ == kFlatOut) return std::numeric_limits<std::uint64_t>::max();
  owed_ = std::min(owed_ + (now - lastTime_) * rate_, 1 + kLongestBacklog * rate_);
  lastTime_ = now;
  return static_cast<std::uint64_t>(owed_);
}

void Pacer::did(std::uint64_t generations) {
  owed_ = std::max(0.0, owed_ - static_cast<double>(generations));
}

double Pacer::nextTime() const {
  if (rate_ == kFlatOut || owed_ >= 1) return lastTime_;
  return lastTime_ + std::max((1 - owed_) / rate_, kShortestWait);
}

}  // namespace vklife
