#pragma once

#include <span>
#include <vector>

#include "app/ui/actions.hpp"
#include "app/ui/grid_input.hpp"
#include "app/ui/lab_panel.hpp"
#include "app/ui/simulation_panel.hpp"
#include "app/ui/source_view.hpp"
#include "render/scene.hpp"

namespace vklife {

// Lays out the bars, the panel and the grid, and hands each event to the part that it is for.
class Shell {
 public:
  explicit Shell(AppState& app) : app_(app), actions_(actionsOf(app)), gridInput_(app) {}

  // One ImGui frame. Returns how to draw the grid under it.
  Scene draw(std::span<const InputEvent> events);
  // The sides of a rectangle, in pixels.
  struct Box {
    glm::dvec2 low;
    glm::dvec2 end;

    bool contains(glm::dvec2 pixel) const {
      return pixel.x >= low.x && pixel.y >= low.y && pixel.x < end.x && pixel.y < end.y;
    }
  };

 private:
  void handle(const InputEvent& event);
  bool overGrid(glm::dvec2 pixel) const;
  void drawFrame();
  void drawPanel();
  void drawFloatingWindows();
  void drawToasts();

  AppState& app_;
  Actions actions_;
  GridInput gridInput_;
  SimulationPanel simulationPanel_;
  LabPanel labPanel_;
  SourceView sourceView_;

  // As the last frame left them, which is what the user acted on.
  Box grid_{};
  std::vector<Box> floating_;
  bool popupOpen_ = false;
  bool typing_ = false;
  bool escaped_ = false;
};

}  // namespace vklife
