#include "render/pictures.hpp"

#include <glm/common.hpp>

#include "render/gif.hpp"
#include "render/offscreen.hpp"
#include "render/png.hpp"
#include "sim/formats/atomic_file.hpp"

namespace vklife {
namespace {

// Draws one generation after another, and gives trails to the engines that keep none.
class PictureRenderer {
 public:
  PictureRenderer(gpu::Device& drawing, const Scene& scene)
      : scene_(scene), size_(glm::max(glm::round(scene.camera.size()), 1.0)), offscreen_(drawing, size_) {
    scene_.corner = {0, 0};
    scene_.camera.resize(size_);
  }

  glm::uvec2 size() const { return size_; }

  void keepInView(Engine& engine) {
    const std::optional<BigRect> bounds = engine.summarize(kEverywhere).bounds;
    Camera& camera = scene_.camera;
    // Where the rows slant, the other two corners bound what is shown of every row.
    const BigPoint low = camera.exactCellAt({0, 0});
    const BigPoint high = camera.exactCellAt(size_);
    const BigRect shown({camera.exactCellAt({0, size_.y}).x, low.y},
                        BigPoint{camera.exactCellAt({size_.x, 0}).x, high.y} + Point{1, 1});
    if (!bounds || shown.contains(*bounds)) return;
    // The new view has room to spare, so that the camera seldom moves.
    const BigRect wanted = hull(shown, bounds->grown(std::max(shown.width, shown.height) / 4));
    const Topology& grid = engine.topology();
    camera.fit(grid.unbounded() ? wanted : wanted.within(grid.area()), std::max(camera.zoom(), 1e-300));
  }

  // The pixels are valid until the next call.
  std::span<const Color> draw(Engine& engine) {
    View view = engine.view(scene_.camera.viewport());
    if (!view.hasTrails)
      addTrails(view, lastView_, engine.generation() - lastGeneration_, engine.rule().firstTrailState());
    offscreen_.setView(view);
    offscreen_.draw(scene_);
    lastView_ = std::move(view);
    lastGeneration_ = engine.generation();
    return offscreen_.pixels();
  }

 private:
  Scene scene_;
  glm::uvec2 size_;
  Offscreen offscreen_;
  View lastView_;
  Count lastGeneration_;
};

}  // namespace

void savePicture(const std::filesystem::path& path, gpu::Device& drawing, Engine& engine,
                 const Scene& scene) {
  PictureRenderer renderer(drawing, scene);
  const std::span<const Color> pixels = renderer.draw(engine);
  writeAtomically(path, [&](std::ostream& output) { writePng(output, pixels, renderer.size().x); });
}

void recordGif(const std::filesystem::path& path, gpu::Device& drawing, const EngineLender& lendEngine,
               const Scene& scene, const Recording& recording,
               const std::function<bool(const Count& generations)>& advance) {
  PictureRenderer renderer(drawing, scene);
  writeAtomically(path, [&](std::ostream& output) {
    GifWriter gif(output, renderer.size(), recording.framesPerSecond);
    std::uint64_t frames = 0;
    do {
      lendEngine([&](Engine& engine) {
        if (recording.keepsInView) renderer.keepInView(engine);
        gif.addFrame(renderer.draw(engine));
      });
    } while (++frames < recording.frames && advance(recording.every));
    gif.finish();
  });
}

}  // namespace vklife
