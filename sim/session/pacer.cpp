#include "sim/session/pacer.hpp"

#include <algorithm>

namespace vklife {
namespace {

constexpr double kLongestBacklog = 0.25;
constexpr double kShortestWait = 0.004;

}  // namespace

Count Speed::stepAt(const Count& generation) const {
  // The generation doubles every eight steps.
  return Count(1) << (steps == Steps::Doubling ? std::max(generation.bitWidth() - 4, 0) : exponent);
}

void Pacer::start(Speed speed, double now) {
  speed_ = speed;
  owed_ = 1;
  lastTime_ = now;
  leap_.reset();
}

Count Pacer::due(double now, const Count& generation, bool unbounded) {
  const bool flatOut = speed_.stepsPerSecond == Speed::kFlatOut;
  rate_ = flatOut && unbounded ? 60 << kFlatOutExponent : speed_.stepsPerSecond;
  if (rate_ == Speed::kFlatOut) return std::numeric_limits<std::int64_t>::max();
  owed_ = std::min(owed_ + (now - lastTime_) * rate_, speed_.leaps() ? 1 : 1 + kLongestBacklog * rate_);
  lastTime_ = now;
  if (!speed_.leaps()) return Count::floorOf(owed_);
  if (!leap_ && owed_ >= 1) {
    leap_ = {speed_.stepAt(generation), 0, now};
    owed_ = 0;
  }
  return leap_ ? leap_->generations - leap_->done : 0;
}

void Pacer::did(const Count& generations) {
  if (!leap_) {
    owed_ = std::max(0.0, owed_ - generations.toDouble());
    return;
  }
  leap_->done += generations;
  if (leap_->done >= leap_->generations) leap_.reset();
}

double Pacer::nextTime() const {
  if (rate_ == Speed::kFlatOut || owed_ >= 1 || leap_) return lastTime_;
  return lastTime_ + std::max((1 - owed_) / rate_, kShortestWait);
}

}  // namespace vklife
