#pragma once

#include <optional>

#include "app/ui/app_state.hpp"

namespace vklife {

// Hands what the mouse does on the grid to the camera or the tools. Positions are in the camera's pixels.
class GridInput {
 public:
  explicit GridInput(AppState& app) : app_(app) {}

  void press(Button button, glm::dvec2 position, bool shift);
  void release(Button button);
  void move(glm::dvec2 position);
  void wheel(double turns, glm::dvec2 position) const;

  bool dragging() const { return drag_.has_value(); }
  bool panning() const { return drag_ && drag_->pans; }

 private:
  struct Drag {
    Button button;
    bool pans;
    glm::dvec2 position;
  };

  AppState& app_;
  std::optional<Drag> drag_;
};

}  // namespace vklife
