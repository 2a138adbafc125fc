#pragma once

#include <optional>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

// What the mouse does on the grid. Positions are in the camera's pixels.
class GridInput {
 public:
  explicit GridInput(AppState& app) : app_(app) {}

  void press(Button button, glm::dvec2 position);
  void release(Button button);
  void move(glm::dvec2 position);
  void wheel(double turns, glm::dvec2 position);
  // Seeds every cell that the pointer has crossed since the last call.
  void flush();

  bool panning() const { return drag_ && drag_->pans; }

 private:
  struct Drag {
    Button button;
    bool pans;
    glm::dvec2 position;
    Point cell;
  };

  AppState& app_;
  std::optional<Drag> drag_;
  std::vector<Point> crossed_;
};

}  // namespace vklife
