#include "app/editor/navigator.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace vklife {
namespace {

// In this time, a glide covers two thirds of the remaining way.
constexpr double kGlideSeconds = 0.045;
// Following is slow enough that a ship's changing outline does not shake the picture.
constexpr double kPursuitSeconds = 0.25;
constexpr double kDoublingsPerSecondOfDive = 1;

}  // namespace

void Navigator::resize(glm::dvec2 pixels, double scale) {
  scale_ = scale;
  camera_.resize(pixels);
  if (fitted_) fit(*fitted_);
  if (covered_) cover(*covered_);
}

void Navigator::setHexagonal(bool hexagonal) {
  if (hexagonal == camera_.hexagonal()) return;
  camera_.setHexagonal(hexagonal);
  if (fitted_) fit(*fitted_);
  if (covered_) cover(*covered_);
}

void Navigator::fit(const BigRect& cells) {
  camera_.fit(cells, std::min(Camera::kFitZoom * scale_, Camera::kMaxZoom));
  fitted_ = cells;
  covered_.reset();
  target_.reset();
}

void Navigator::cover(const Rect& grid) {
  release();
  camera_.cover(grid);
  covered_ = grid;
  target_.reset();
}

void Navigator::showBlank() {
  centerOn({});
  camera_.zoomAbout(camera_.size() / 2.0, std::log2(std::round(12 * scale_)));
}

void Navigator::release() {
  fitted_.reset();
  covered_.reset();
  widening_ = false;
}

void Navigator::centerOn(const BigPoint& cell) {
  pan({0, 0});
  camera_.centerOn(cell);
}

void Navigator::setWidening(bool widening) {
  widening_ = widening;
  if (widening) setFollowing(false);
}

void Navigator::widenTo(const BigRect& cells) {
  if (widening_) fit(hull(fitted_.value_or(cells), cells));
}

void Navigator::pan(glm::dvec2 pixels) {
  camera_.pan(pixels);
  release();
  setFollowing(false);
}

void Navigator::setFollowing(bool following) {
  following_ = following;
  pursued_.reset();
}

void Navigator::follow(const BigPoint& cell, bool jump) {
  if (!following_) return;
  pursued_ = cell;
  release();
  if (jump) camera_.centerOn(cell);
}

void Navigator::pursue(double seconds) {
  if (!pursued_) return;
  const glm::dvec2 way = camera_.size() / 2.0 - camera_.pixelOf(*pursued_) - camera_.zoom() / 2;
  camera_.pan(way * (1 - std::exp(-seconds / kPursuitSeconds)));
  if (glm::length(way) < 1) pursued_.reset();
}

void Navigator::zoomBy(double factor, std::optional<glm::dvec2> about) {
  headFor((target_ && !diving_ ? *target_ : camera_.log2Zoom()) + std::log2(factor), about);
}

void Navigator::zoomTo(double zoom, std::optional<glm::dvec2> about) { headFor(std::log2(zoom), about); }

void Navigator::headFor(double log2Zoom, std::optional<glm::dvec2> about) {
  target_ = std::clamp(log2Zoom, Camera::kLeastLog2Zoom, std::log2(Camera::kMaxZoom));
  anchor_ = about && !following_ ? *about : camera_.size() / 2.0;
  diving_ = false;
  release();
}

void Navigator::dive() {
  zoomTo(std::round(3 * scale_));
  diving_ = true;
}

void Navigator::glide(double seconds) {
  pursue(seconds);
  if (!target_) return;
  const double way = *target_ - camera_.log2Zoom();
  const double left = diving_ ? std::max(way - kDoublingsPerSecondOfDive * seconds, 0.0)
                              : way * std::exp(-seconds / kGlideSeconds);
  const bool arrived = std::abs(left) < 0.006;
  camera_.zoomAbout(anchor_, arrived ? *target_ : *target_ - left);
  if (arrived) target_.reset();
}

}  // namespace vklife
