#pragma once

#include <memory>

#include "app/ui/actions.hpp"

namespace vklife {

// The card that says what Life is and what the colours mean, beside a glider that lives by the reference
// engine.
class LifeCard {
 public:
  LifeCard();

  void draw(AppState& app, const Actions& actions);

 private:
  void drawExample(const Palette& palette);

  std::unique_ptr<Engine> example_;
  View view_;
  Stopwatch sinceStep_;
};

}  // namespace vklife
