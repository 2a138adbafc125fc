#pragma once

#include <optional>

#include "render/camera.hpp"

namespace vklife {

// Moves the camera as the user asks, with zooms that glide.
class Navigator {
 public:
  const Camera& camera() const { return camera_; }
  bool gliding() const { return target_ || pursued_; }

  // `scale` is in pixels per point. What was fitted stays fitted until the user moves the camera.
  void resize(glm::dvec2 pixels, double scale);
  void resizeLike(const Navigator& other) { resize(other.camera_.size(), other.scale_); }
  void setHexagonal(bool hexagonal);
  // Shows the origin, in cells that are large enough to draw on.
  void showBlank();
  void fit(const BigRect& cells);
  // Fills the view with a part of the grid.
  void cover(const Rect& grid);
  void centerOn(const BigPoint& cell);
  void pan(glm::dvec2 pixels);
  // Zooms about the given pixel, or else about the middle of the view.
  void zoomBy(double factor, std::optional<glm::dvec2> about = std::nullopt);
  void zoomTo(double zoom, std::optional<glm::dvec2> about = std::nullopt);
  // Zooms in to a few points per cell, slowly enough to be watched.
  void dive();
  void glide(double seconds);

  // Panning by hand ends following.
  bool following() const { return following_; }
  void setFollowing(bool following);
  // `cell` is where the pattern is now. The camera glides there, unless it must `jump`.
  void follow(const BigPoint& cell, bool jump);

  // While this is on, the camera backs away as the pattern grows. Moving the camera by hand ends it.
  bool widening() const { return widening_; }
  void setWidening(bool widening);
  void widenTo(const BigRect& cells);

 private:
  void release();
  void headFor(double log2Zoom, std::optional<glm::dvec2> about);
  void pursue(double seconds);

  Camera camera_;
  double scale_ = 1;
  std::optional<BigRect> fitted_;
  std::optional<Rect> covered_;
  bool widening_ = false;
  bool diving_ = false;
  // This is the base-2 logarithm of the zoom that a glide is heading for.
  std::optional<double> target_;
  glm::dvec2 anchor_{0};
  bool following_ = false;
  std::optional<BigPoint> pursued_;
};

}  // namespace vklife
