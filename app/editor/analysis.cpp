#include "app/editor/analysis.hpp"

#include <fmt/format.h>

#include "sim/analysis/identify.hpp"
#include "sim/base/wording.hpp"
#include "sim/formats/atomic_file.hpp"

namespace vklife {
namespace {

// The simulation's own queue may be one that cannot draw.
std::shared_ptr<gpu::Device> drawingDeviceFor(const Simulation& simulation) {
  return simulation.device()->reopen();
}

}  // namespace

void Analysis::identify() {
  workspace_.launch("Identifying", [this, most = lookAhead_](Session& session,
                                                             const ProgressCallback& onProgress) {
    const Engine& engine = session.simulation.engine();
    const Rect selection = session.editing.selection();
    // What is selected whole is no fragment, so it keeps its grid.
    const bool whole =
        selection.empty() || selection.contains(session.simulation.summarize().bounds.value_or(selection));
    const auto copy = session.simulation.universe().createCopy(whole ? kEverywhere : selection,
                                                               whole ? engine.topology() : Topology{});
    const Identity identity = vklife::identify(*copy, most, onProgress);
    const Finding finding{fmt::format("The {} at generation {}", selection.empty() ? "universe" : "selection",
                                      engine.generation()),
                          identity.kind == Identity::Kind::Unknown
                              ? fmt::format("No repeat within {}",
                                            counted(copy->generation() - engine.generation(), "generation"))
                              : describe(identity),
                          session.simulation.now().event};
    workspace_.notify(finding.verdict);
    workspace_.later([this, finding] { finding_ = finding; });
  });
}

void Analysis::setStopsWhenStable(bool stops) {
  stopsWhenStable_ = stops;
  const Runner::Command tell = [&workspace = workspace_](Simulation& simulation) {
    workspace.notify(
        fmt::format("Paused at generation {}, since the universe now repeats. Identify (I) gives its period.",
                    simulation.now().generation));
  };
  workspace_.runner().stopWhenStable(stops ? tell : Runner::Command());
}

void Analysis::setCountEvery(std::uint64_t generations) {
  countEvery_ = generations;
  workspace_.post(
      [generations](Session& session) { session.simulation.populationLog().setEvery(generations); });
}

void Analysis::exportPopulation(const std::filesystem::path& path) {
  workspace_.post([this, path](Session& session) {
    session.simulation.summarize();
    const auto samples = session.simulation.populationLog().samples();
    writeAtomically(path, [&](std::ostream& file) { writePopulationCsv(file, samples); });
    workspace_.notify(
        fmt::format("Saved {} as {}.", counted(samples.size(), "count"), path.filename().string()));
  });
}

void Analysis::exportPicture(const std::filesystem::path& path, const Scene& scene) {
  workspace_.post([this, path, scene](Session& session) {
    savePicture(path, *drawingDeviceFor(session.simulation), session.simulation.engine(), scene);
    workspace_.notify(fmt::format("Saved the picture as {}.", path.filename().string()));
  });
}

void Analysis::exportRecording(const std::filesystem::path& path, const Scene& scene,
                               const Recording& recording) {
  workspace_.runner().setRunning(false);
  workspace_.launch("Recording", [this, path, scene, recording](Session& session,
                                                                const ProgressCallback& onProgress) {
    Simulation& simulation = session.simulation;
    session.editing.noteRun();
    std::uint64_t frames = 1;
    const auto advance = [&](std::uint64_t generations) {
      const bool advanced =
          simulation.advanceTo(simulation.now().generation + generations, [&](double share) {
            return onProgress((static_cast<double>(frames) + share) / static_cast<double>(recording.frames));
          });
      if (advanced) ++frames;
      return advanced;
    };
    recordGif(
        path, *drawingDeviceFor(simulation), [&]() -> Engine& { return simulation.engine(); }, scene,
        recording, advance);
    workspace_.notify(fmt::format("Saved {} as {}.", counted(frames, "frame"), path.filename().string()));
  });
}

}  // namespace vklife
