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
  void setHexagonal(bool hexagonal);
  void fit(const BigRect& cells);
  void pan(glm::dvec2 pixels);
  // Zooms about the given pixel, or else about the middle of the view.
  void zoomBy(double factor, std::optional<glm::dvec2> about = std::nullopt);
  void zoomTo(double zoom, std::optional<glm::dvec2> about = std::nullopt);
  void glide(double seconds);

  // Panning by hand ends following.
  bool following() const { return following_; }
  void setFollowing(bool following);
  // `cell` is where the pattern is now. The camera glides there, unless it must `jump`.
  void follow(const BigPoint& cell, bool jump);

 private:
  void headFor(double log2Zoom, std::optional<glm::dvec2> about);
  void pursue(double seconds);

  Camera camera_;
  double scale_ = 1;
  std::optional<BigRect> fitted_;
  // This is the base-2 logarithm of the zoom that a glide is heading for.
  std::optional<double> target_;
  glm::dvec2 anchor_{0};
  bool following_ = false;
  std::optional<BigPoint> pursued_;
};

}  // namespace vklife
