#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

// The lab's ladder, one rung at a time: its idea, its code, a guess, and the measurement.
class LadderPanel {
 public:
  void draw(AppState& app);

 private:
  void turnTo(AppState& app, std::size_t rung);
  void drawGuess(bool measured);
  void drawOutcome(const std::vector<Measurement>& results) const;

  std::size_t rung_ = 1;
  // Each is an index into the gains on offer.
  std::array<std::optional<std::size_t>, kTopRung> guesses_;
};

}  // namespace vklife
