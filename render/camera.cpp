#include "render/camera.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace vklife {
namespace {

// Fitted cells take this share of the view.
constexpr double kFitShare = 0.96;

Point wholeCells(glm::dvec2 cells) {
  constexpr auto kFarthest = static_cast<double>(kCoordinateLimit);
  const glm::dvec2 whole = glm::clamp(glm::floor(cells), -kFarthest, kFarthest);
  return {static_cast<std::int64_t>(whole.x), static_cast<std::int64_t>(whole.y)};
}

glm::dvec2 toVector(Point point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }

}  // namespace

Rect interestingCells(const std::optional<Rect>& bounds, const Topology& topology) {
  return bounds.value_or(topology.finite() ? topology.area() : Rect::centered({100, 100}));
}

void Camera::pan(glm::dvec2 pixels) {
  const glm::dvec2 moved = fraction_ - pixels / zoom_;
  const Point center = center_ + wholeCells(moved);
  center_ = {std::clamp(center.x, -kCoordinateLimit, kCoordinateLimit),
             std::clamp(center.y, -kCoordinateLimit, kCoordinateLimit)};
  fraction_ = glm::fract(moved);
}

void Camera::centerOn(Point cell) {
  center_ = cell;
  fraction_ = glm::dvec2(0.5);
}

void Camera::zoomAbout(glm::dvec2 pixel, double zoom) {
  const glm::dvec2 fromCenter = pixel - size_ / 2.0;
  pan(-fromCenter);
  zoom_ = std::clamp(zoom, kMinZoom, kMaxZoom);
  // Two turns of the wheel miss a doubling by a rounding error.
  if (std::abs(zoom_ - std::round(zoom_)) < 1e-9 * zoom_) zoom_ = std::round(zoom_);
  pan(fromCenter);
}

void Camera::fit(const Rect& cells, double mostZoom) {
  const glm::dvec2 extent = toVector({cells.width, cells.height});
  center_ = cells.middle();
  fraction_ = toVector({cells.width % 2, cells.height % 2}) / 2.0;
  const glm::dvec2 zooms = kFitShare * size_ / glm::max(extent, 1.0);
  zoom_ = std::clamp(std::min(zooms.x, zooms.y), kMinZoom, mostZoom);
}

// Only the picture is rounded, so that pans of less than a pixel still add up.
glm::dvec2 Camera::centerPixel() const {
  const glm::dvec2 exact = size_ / 2.0 - fraction_ * zoom_;
  return zoom_ == std::round(zoom_) ? glm::floor(exact + 0.5) : exact;
}

Point Camera::cellAt(glm::dvec2 pixel) const { return center_ + wholeCells((pixel - centerPixel()) / zoom_); }

glm::dvec2 Camera::pixelOf(Point cell) const { return toVector(cell - center_) * zoom_ + centerPixel(); }

Viewport Camera::viewport() const {
  const int level = std::max(0, static_cast<int>(std::ceil(-std::log2(zoom_) - 1e-9)));
  return Viewport::covering(hull(Rect::ofCell(cellAt({0, 0})), Rect::ofCell(cellAt(size_))), level);
}

}  // namespace vklife
