#include "render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

namespace vklife {
namespace {

// Fitted cells take this share of the view.
constexpr double kFitShare = 0.96;
constexpr double kLeastUnshiftedLog2Zoom = -64;
constexpr double kFarthestPixel = 1e15;
constexpr double kHexagonRowHeight = std::numbers::sqrt3 / 2;

BigPoint wholeCells(glm::dvec2 units, int shift) {
  return {Count::floorOf(units.x, shift), Count::floorOf(units.y, shift)};
}

glm::dvec2 unitsOf(const BigPoint& cells, int shift) {
  return {cells.x.toDouble(-shift), cells.y.toDouble(-shift)};
}

// Returns the middle of the hexagon around a position. shaders/draw/grid.frag does the same.
glm::dvec2 hexagonAround(glm::dvec2 cells) {
  // The three coordinates of a hexagon add up to 0, so the one that was rounded most follows from the others.
  const glm::dvec3 exact(cells.x - 0.5, 0.5 - cells.y, cells.y - cells.x);
  glm::dvec3 whole = glm::round(exact);
  const glm::dvec3 error = glm::abs(whole - exact);
  if (error.x > std::max(error.y, error.z)) {
    whole.x = -whole.y - whole.z;
  } else if (error.y > error.z) {
    whole.y = -whole.x - whole.z;
  }
  return {whole.x + 0.5, 0.5 - whole.y};
}

}  // namespace

BigRect interestingCells(const std::optional<BigRect>& bounds, const Topology& topology) {
  return bounds.value_or(topology.finite() ? topology.area() : Rect::centered({100, 100}));
}

glm::dvec2 Camera::squared(glm::dvec2 pixels) const {
  const double y = pixels.y / kHexagonRowHeight;
  return hexagonal_ ? glm::dvec2(pixels.x + y / 2, y) : pixels;
}

glm::dvec2 Camera::slanted(glm::dvec2 pixels) const {
  return hexagonal_ ? glm::dvec2(pixels.x - pixels.y / 2, pixels.y * kHexagonRowHeight) : pixels;
}

void Camera::pan(glm::dvec2 pixels) {
  pixels = squared(pixels);
  if (shift_ > 0) {
    center_ = center_ + wholeCells(-pixels / zoom_, shift_);
    return;
  }
  const glm::dvec2 moved = fraction_ - pixels / zoom_;
  center_ = center_ + wholeCells(moved, 0);
  fraction_ = glm::fract(moved);
}

void Camera::centerOn(const BigPoint& cell) {
  center_ = cell;
  fraction_ = glm::dvec2(0.5);
}

void Camera::setZoom(double log2Zoom) {
  log2Zoom = std::clamp(log2Zoom, kLeastLog2Zoom, std::log2(kMaxZoom));
  shift_ = std::max(0, static_cast<int>(kLeastUnshiftedLog2Zoom - log2Zoom));
  zoom_ = std::exp2(log2Zoom + shift_);
  // Two turns of the wheel miss a doubling by a rounding error.
  if (std::abs(zoom_ - std::round(zoom_)) < 1e-9 * zoom_) zoom_ = std::round(zoom_);
}

void Camera::zoomAbout(glm::dvec2 pixel, double log2Zoom) {
  const glm::dvec2 fromCenter = pixel - size_ / 2.0;
  pan(-fromCenter);
  setZoom(log2Zoom);
  pan(fromCenter);
}

void Camera::fit(const BigRect& cells, double mostZoom) {
  const int shift = std::max(cells.width, cells.height).bitWidth();
  const glm::dvec2 extent =
      unitsOf({std::max<Count>(cells.width, 1), std::max<Count>(cells.height, 1)}, shift);
  center_ = cells.middle();
  fraction_ = glm::dvec2(cells.width.bit(0), cells.height.bit(0)) / 2.0;
  const glm::dvec2 zooms = kFitShare * size_ / glm::max(glm::abs(slanted({extent.x, -extent.y})), 1e-100);
  setZoom(std::min(std::log2(std::min(zooms.x, zooms.y)) - shift, std::log2(mostZoom)));
}

void Camera::cover(const Rect& cells) {
  fit(cells, kMaxZoom);
  const glm::dvec2 zooms = glm::abs(squared({size_.x, size_.y})) / glm::dvec2(cells.width, cells.height);
  const double zoom = std::max(zooms.x, zooms.y);
  setZoom(std::log2(zoom > 1 ? std::ceil(zoom) : zoom));
}

void Camera::rescale(glm::dvec2 pixels) {
  const glm::dvec2 factors = pixels / std::exchange(size_, pixels);
  setZoom(log2Zoom() + std::log2(std::min(factors.x, factors.y)));
}

// Only the picture is rounded, so that pans of less than a pixel still add up.
glm::dvec2 Camera::centerPixel() const {
  const glm::dvec2 exact = size_ / 2.0 - fraction_ * zoom_;
  return zoom_ == std::round(zoom_) ? glm::floor(exact + 0.5) : exact;
}

BigPoint Camera::exactCellAt(glm::dvec2 pixel) const {
  const glm::dvec2 cells = (squared(pixel - size_ / 2.0) + size_ / 2.0 - centerPixel()) / zoom_;
  return center_ + wholeCells(hexagonal_ && shift_ == 0 ? hexagonAround(cells) : cells, shift_);
}

glm::dvec2 Camera::pixelOf(const BigPoint& cell) const {
  return slanted(squarePixelOf(cell) - size_ / 2.0) + size_ / 2.0;
}

glm::dvec2 Camera::squarePixelOf(const BigPoint& cell) const {
  return glm::clamp(unitsOf(cell - center_, shift_) * zoom_, -kFarthestPixel, kFarthestPixel) + centerPixel();
}

Viewport Camera::viewport() const {
  const int level = std::max(0, static_cast<int>(std::ceil(-log2Zoom() - 1e-9)));
  const BigRect visible{exactCellAt({0, 0}), exactCellAt(size_) + Point{1, 1}};
  return Viewport::covering(hexagonal_ ? visible.grown(1) : visible, level);
}

}  // namespace vklife
