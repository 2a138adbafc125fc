#pragma once

#include <filesystem>
#include <functional>

#include "render/scene.hpp"
#include "sim/engines/engine.hpp"
#include "sim/gpu/device.hpp"

// These files are drawn by the window's graphics pass, as large as the scene's camera. `drawing` need not be
// the engine's device. A failure throws WriteError and leaves the old file intact.
namespace vklife {

// Saves a PNG file.
void savePicture(const std::filesystem::path& path, gpu::Device& drawing, Engine& engine, const Scene& scene);

struct Recording {
  // The first frame shows the present generation.
  std::uint64_t frames = 1;
  // This is in generations per frame.
  Count every = 1;
  // A GIF can show at most 50 frames per second.
  double framesPerSecond = 25;
  // If this is set, the camera backs away when the pattern leaves the picture.
  bool keepsInView = false;
};

// Calls its argument with the engine, which may be another one each time.
using EngineLender = std::function<void(const std::function<void(Engine&)>&)>;

// Calls `advance` between frames. If that returns false, the file ends with the frames so far.
void recordGif(const std::filesystem::path& path, gpu::Device& drawing, const EngineLender& lendEngine,
               const Scene& scene, const Recording& recording,
               const std::function<bool(const Count& generations)>& advance);

}  // namespace vklife
