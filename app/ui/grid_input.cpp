#include "app/ui/grid_input.hpp"

#include <cmath>

#include <glm/geometric.hpp>

#include "app/editor/stroke.hpp"

namespace vklife {
namespace {

// Two turns of the wheel double the zoom.
constexpr double kDoublingsPerTurn = 0.5;
// Far zoomed out, a drag crosses more cells than could be seeded.
constexpr double kMostClicksPerPixel = 16;

}  // namespace

void GridInput::press(Button button, glm::dvec2 position) {
  if (drag_) return;
  drag_ = Drag{button, button != Button::Left || app_.tool == Tool::Pan, position,
               app_.workspace.navigator().camera().cellAt(position)};
  if (!drag_->pans) crossed_.push_back(drag_->cell);
}

void GridInput::release(Button button) {
  if (drag_ && drag_->button == button) drag_.reset();
}

void GridInput::move(glm::dvec2 position) {
  if (!drag_) return;
  Navigator& navigator = app_.workspace.navigator();
  const glm::dvec2 way = position - std::exchange(drag_->position, position);
  if (drag_->pans) {
    navigator.pan(way);
    return;
  }
  const Point cell = navigator.camera().cellAt(position);
  const auto most = static_cast<std::int64_t>(kMostClicksPerPixel * (glm::length(way) + 1));
  std::ranges::copy(cellsAlong(std::exchange(drag_->cell, cell), cell, most), std::back_inserter(crossed_));
}

void GridInput::wheel(double turns, glm::dvec2 position) {
  app_.workspace.navigator().zoomBy(std::exp2(turns * kDoublingsPerTurn), position);
}

void GridInput::flush() { app_.workspace.seed(std::exchange(crossed_, {})); }

}  // namespace vklife
