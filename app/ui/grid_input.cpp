#include "app/ui/grid_input.hpp"

#include <cmath>

#include <glm/geometric.hpp>

namespace vklife {
namespace {

// Two turns of the wheel double the zoom.
constexpr double kDoublingsPerTurn = 0.5;
// Far zoomed out, a drag crosses more cells than could be seeded.
constexpr double kMostClicksPerPixel = 16;

}  // namespace

void GridInput::press(Button button, glm::dvec2 position, bool shift) {
  if (drag_) return;
  drag_ = Drag{button, button != Button::Left || app_.workspace.tools().pans(), position};
  if (!drag_->pans)
    app_.workspace.tools().press(app_.workspace.tab().navigator().camera().cellAt(position), shift);
}

void GridInput::release(Button button) {
  if (!drag_ || drag_->button != button) return;
  drag_.reset();
  app_.workspace.tools().release();
}

void GridInput::move(glm::dvec2 position) {
  if (!drag_) return;
  Navigator& navigator = app_.workspace.tab().navigator();
  const glm::dvec2 way = position - std::exchange(drag_->position, position);
  if (drag_->pans) {
    navigator.pan(way);
  } else {
    app_.workspace.tools().dragTo(navigator.camera().cellAt(position),
                                  static_cast<std::int64_t>(kMostClicksPerPixel * (glm::length(way) + 1)));
  }
}

void GridInput::wheel(double turns, glm::dvec2 position) const {
  app_.workspace.tab().navigator().zoomBy(std::exp2(turns * kDoublingsPerTurn), position);
}

}  // namespace vklife
