#include "app/cli/headless_pictures.hpp"

#include <cmath>

namespace vklife {
namespace {

constexpr glm::uvec2 kScreenshotSize{1280, 720};
constexpr glm::uvec2 kRecordingSize{960, 720};
constexpr int kMostFramesRehearsed = 1000;

Scene sceneShowing(const std::optional<BigRect>& bounds, glm::uvec2 size, const Options& options,
                   const Session& session) {
  Scene scene{{}, {}, session.topology(), session.rule()};
  scene.camera.setHexagonal(session.rule().hexagonal());
  scene.colorScheme = options.colorScheme.value_or(0);
  scene.camera.resize(size);
  scene.camera.fit(interestingCells(bounds, session.topology()), Camera::kFitZoom);
  return scene;
}

struct Rehearsal {
  std::optional<BigRect> bounds;
  std::optional<RunOutcome> interrupted;
};

Rehearsal rehearse(const Options& options, Session& session, const Interruption& interruption) {
  const Count start = session.generation();
  BigRect seen;
  HeadlessRun rehearsal(session, {options.steps, options.identify, "framing the recording: generation"},
                        interruption);
  int frames = 0;
  do {
    seen = hull(seen, session.timeline().summarize().bounds.value_or(BigRect()));
  } while (++frames < kMostFramesRehearsed && seen != session.topology().area() &&
           rehearsal.advance(options.every));
  if (interruption.requested()) return {std::nullopt, rehearsal.finish()};
  if (session.generation() != start) session.timeline().reset();
  return {seen.empty() ? std::nullopt : std::optional(seen), std::nullopt};
}

}  // namespace

Scene screenshotScene(const Options& options, const Session& session, const Summary& summary) {
  return sceneShowing(summary.bounds, kScreenshotSize, options, session);
}

std::variant<Scene, RunOutcome> recordingScene(const Options& options, Session& session,
                                               const Interruption& interruption) {
  const auto [bounds, interrupted] = rehearse(options, session, interruption);
  if (interrupted) return *interrupted;
  Scene scene = sceneShowing(bounds, kRecordingSize, options, session);
  if (Camera& camera = scene.camera; camera.zoom() >= 1) {
    // Cells of whole pixels do not shimmer as they move, and need few colours.
    camera.zoomAbout(camera.size() / 2.0, std::log2(std::floor(camera.zoom())));
  }
  return scene;
}

}  // namespace vklife
