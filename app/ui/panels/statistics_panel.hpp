#pragma once

#include "app/ui/actions.hpp"

namespace vklife {

// The Statistics tab: the population graph, the pattern's figures, and Identify.
class StatisticsPanel {
 public:
  void draw(AppState& app, const Actions& actions);

 private:
  void drawPopulation(AppState& app, const Actions& actions);

  bool wholeRun_ = true;
};

}  // namespace vklife
