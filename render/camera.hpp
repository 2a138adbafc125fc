#pragma once

#include <glm/vec2.hpp>

#include "sim/space/topology.hpp"
#include "sim/space/view.hpp"

namespace vklife {

// Which cells a rectangle of pixels shows. Pixels count from the rectangle's top left. The centre is a whole
// cell and a fraction, so far coordinates stay exact. At a whole zoom, cells lie on pixels.
class Camera {
 public:
  static constexpr double kMaxZoom = 128;
  // Fitting a small pattern goes no closer than this.
  static constexpr double kFitZoom = 32;
  static constexpr double kMinZoom = 1.0 / static_cast<double>(std::int64_t{1} << Viewport::kMaxLevel);

  // The zoom is in pixels per cell.
  double zoom() const { return zoom_; }
  glm::dvec2 size() const { return size_; }

  void resize(glm::dvec2 pixels) { size_ = pixels; }
  // Moves the picture by this many pixels.
  void pan(glm::dvec2 pixels);
  void centerOn(Point cell);
  // Keeps what is under `pixel` there.
  void zoomAbout(glm::dvec2 pixel, double zoom);
  void fit(const Rect& cells, double mostZoom);

  Point cellAt(glm::dvec2 pixel) const;
  // Returns the position of the cell's top left corner.
  glm::dvec2 pixelOf(Point cell) const;
  // Covers what is visible, in texels of at least a pixel.
  Viewport viewport() const;

 private:
  // Returns the position of the centre cell's top left corner.
  glm::dvec2 centerPixel() const;

  Point center_;
  glm::dvec2 fraction_{0};
  double zoom_ = 1;
  glm::dvec2 size_{1};
};

// Returns the cells to fit: the pattern, or if there is none, the grid or the origin's surroundings.
Rect interestingCells(const std::optional<Rect>& bounds, const Topology& topology);

}  // namespace vklife
