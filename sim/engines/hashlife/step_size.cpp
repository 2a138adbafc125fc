#include "sim/engines/hashlife/step_size.hpp"

#include <algorithm>

namespace vklife::hashlife {
namespace {

// Every step goes over the whole tree, so very short ones waste most of their time. A step of 16 costs no
// more than a step of 1, and one that may take as long as a second starts longer still.
int leastExponentFor(double seconds) { return seconds < 1 ? 4 : 8; }

}  // namespace

Count StepSize::choose(const Count& most, double seconds) {
  wantedSeconds_ = seconds;
  if (underWay_ > 0 && underWay_ <= most) return underWay_;
  abandon(std::min(std::max(exponent_, leastExponentFor(seconds)), mostExponent_));
  return underWay_ = most < 2 * planned() && exponent_ < mostExponent_ ? most : std::min(most, planned());
}

void StepSize::abandon(int exponent) {
  exponent_ = exponent;
  underWay_ = 0;
  spentSeconds_ = 0;
}

void StepSize::notePaused(double seconds) {
  spentSeconds_ += seconds;
  // The work so far is remembered, and shorter steps begin with the same work.
  const int least = leastExponentFor(wantedSeconds_);
  if (spentSeconds_ > 4 * wantedSeconds_ && underWay_.bitWidth() - 1 > least)
    abandon(std::max(underWay_.bitWidth() - 4, least));
}

void StepSize::noteDone(double seconds, bool collected) {
  spentSeconds_ += seconds;
  if (!collected) mostExponent_ = std::max(mostExponent_, exponent_ + 1);
  int exponent = exponent_;
  if (underWay_ == planned()) {
    travelled_ += underWay_;
    // Waiting for an even number of steps lets a run of 2^n generations end with no small remainder.
    if (spentSeconds_ < wantedSeconds_ / 2 && !travelled_.bit(exponent_)) ++exponent;
  }
  if (spentSeconds_ > 2 * wantedSeconds_) exponent = std::max(underWay_.bitWidth() - 2, 0);
  abandon(std::min(exponent, mostExponent_));
}

bool StepSize::noteNoRoom() {
  const bool shortens = underWay_ > 1;
  mostExponent_ = std::max(underWay_.bitWidth() - 3, 0);
  abandon(mostExponent_);
  return shortens;
}

}  // namespace vklife::hashlife
