#include "render/pictures.hpp"

#include "render/gif.hpp"
#include "render/png.hpp"
#include "render/video.hpp"
#include "sim/formats/atomic_file.hpp"

namespace vklife {

void savePicture(const std::filesystem::path& path, PictureRenderer& renderer, Engine& engine) {
  const std::span<const Color> pixels = renderer.draw(engine);
  writeAtomically(path, [&](std::ostream& output) { writePng(output, pixels, renderer.size().x); });
}

void record(const std::filesystem::path& path, PictureRenderer& renderer, const EngineLender& lendEngine,
            const Recording& recording, const std::function<bool(const Count& generations)>& advance) {
  const auto writeFrames = [&](auto& writer) {
    std::uint64_t frames = 0;
    do {
      lendEngine([&](Engine& engine) {
        if (recording.keepsInView) renderer.keepInView(engine);
        writer.addFrame(renderer.draw(engine));
      });
    } while (++frames < recording.frames && advance(recording.every));
    writer.finish();
  };
  writeAtomically(path, [&](std::ostream& output) {
    if (const std::optional<VideoFormat> format = videoFormatOf(path)) {
      VideoWriter video(output, *format, renderer.size(), recording.framesPerSecond);
      writeFrames(video);
    } else {
      GifWriter gif(output, renderer.size(), recording.framesPerSecond);
      writeFrames(gif);
    }
  });
}

}  // namespace vklife
