#pragma once

#include <span>
#include <string_view>

#include "app/gallery/starts.hpp"
#include "sim/session/pacer.hpp"

namespace vklife {

// How the camera shows a scene.
enum class Framing : std::uint8_t {
  // The grid fills the view.
  Cover,
  // The scene's view is fitted.
  Still,
  // The camera starts on the scene's view, and backs away as the pattern grows.
  Widen,
  // The camera starts on the whole grid, which is the largest that suits the device, and dives to single
  // cells.
  Dive,
};

// Something to watch, which opens running.
struct GalleryScene {
  // --scene takes this name, and the picture in assets/gallery has it.
  std::string_view name;
  std::string_view title;
  std::string_view caption;
  // The rule may have a grid suffix.
  std::string_view rule;
  Start start;
  Speed speed;
  std::string_view palette;
  Framing framing = Framing::Cover;
  Rect view{};
  // If this is not 0, the run pauses there.
  std::uint64_t goal = 0;

  InitialState initialState(const gpu::DeviceInfo& device, std::uint64_t seed) const;
};

std::span<const GalleryScene> galleryScenes();

}  // namespace vklife
