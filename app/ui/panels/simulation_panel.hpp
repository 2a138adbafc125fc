#pragma once

#include <array>
#include <optional>

#include "app/ui/app_state.hpp"
#include "app/ui/panels/rule_editor.hpp"

namespace vklife {

// The panel's first tab: engine, rule, grid and seeding.
class SimulationPanel {
 public:
  void draw(AppState& app);

 private:
  void drawGrid(Workspace& workspace);

  RuleEditor ruleEditor_;
  // The size boxes were last set from this grid.
  std::optional<Topology> shown_;
  std::array<int, 2> size_{kDefaultSize.width, kDefaultSize.height};
};

}  // namespace vklife
