#pragma once

#include <optional>

#include "app/ui/actions.hpp"

namespace vklife {

// The panel's second tab: the cell engine's switches, what they cost, and the experiments.
class LabPanel {
 public:
  void draw(AppState& app, const Actions& actions);

 private:
  void drawExperiment(AppState& app, Experiment experiment);
  void drawSecondDevice(const Workspace& workspace);

  std::optional<gpu::DeviceInfo> secondDevice_;
};

}  // namespace vklife
