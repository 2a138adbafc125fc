#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/count.hpp"
#include "sim/engines/hashlife/base_case.hpp"
#include "sim/engines/hashlife/memo.hpp"

namespace vklife::hashlife {

// A step of any number of generations, N, is one pass over the tree. A full step is two halves. A short step
// at level n runs N mod 2^(n-2) generations: the first half in full if N has that bit, and the rest as a
// short step at the level below. So only the short steps' answers depend on N.
class StepPlan {
 public:
  StepPlan() = default;
  // `serial` must differ from that of every earlier plan for other generations. Only a step of 1 can be
  // `odd`.
  StepPlan(Count generations, bool odd, std::uint32_t serial)
      : generations_(std::move(generations)),
        low_(static_cast<std::uint32_t>((generations_ % (Count(1) << kLowBits)).atMost())),
        odd_(odd),
        serial_(serial),
        bits_(static_cast<std::size_t>(generations_.bitWidth())) {
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) bits_[bit] = generations_.bit(static_cast<int>(bit));
    while (!bits_[static_cast<std::size_t>(lowestBit_)]) ++lowestBit_;
  }

  const Count& generations() const { return generations_; }
  bool odd() const { return odd_; }
  int baseGenerations() const { return static_cast<int>(low_ % kBaseGenerations); }
  bool runsFirstHalf(int level) const {
    const auto bit = static_cast<std::size_t>(level - 3);
    return bit < bits_.size() && bits_[bit];
  }
  bool runsNothing(int level) const { return lowestBit_ >= level - 2; }

  // Plans that run the same generations at this level give the same key, unless those are 2^32 or more.
  Quad keyOf(NodeId branch, int level) const {
    if (branch == 0) return {};
    const int bits = level - 2;
    if (bits > kLowBits && bits_.size() > kLowBits) return {branch, serial_, 2, kShortStepMark};
    return {branch, bits < kLowBits ? low_ % (1U << bits) : low_, odd_ ? 1U : 0U, kShortStepMark};
  }

 private:
  static constexpr int kLowBits = 32;

  Count generations_;
  std::uint32_t low_ = 0;
  bool odd_ = false;
  std::uint32_t serial_ = 0;
  std::vector<bool> bits_;
  int lowestBit_ = 0;
};

}  // namespace vklife::hashlife
