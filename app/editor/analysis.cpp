#include "app/editor/analysis.hpp"

#include <fmt/format.h>

#include "sim/analysis/identify.hpp"
#include "sim/base/wording.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

void Analysis::identify() {
  const auto work = [most = lookAhead_](Session& session, const ProgressCallback& onProgress) {
    const Rect selection = session.canvas().selection();
    // A selection that holds every cell is no fragment, so it keeps its grid.
    const bool whole = selection.empty() ||
                       BigRect(selection).contains(session.timeline().summarize().bounds.value_or(selection));
    const auto copy =
        session.createCopy(whole ? kEverywhere : selection, whole ? session.topology() : Topology{});
    const Identity identity = vklife::identify(*copy, most, onProgress);
    const std::string verdict =
        identity.kind == Identity::Kind::Unknown
            ? fmt::format("No repeat within {}",
                          counted(copy->generation() - session.generation(), "generation"))
            : describe(identity);
    session.notify(verdict);
    return Finding{fmt::format("The {} at generation {}", selection.empty() ? "universe" : "selection",
                               session.generation()),
                   verdict, session.timeline().now().event};
  };
  tab_.runner().ask({"Identifying"}, work,
                    [this](const std::optional<Finding>& finding) { finding_ = finding.value_or(finding_); });
}

void Analysis::setStopsWhenStable(bool stops) {
  stopsWhenStable_ = stops;
  tab_.runner().setStopsWhenStable(stops);
}

void Analysis::setCountEvery(std::uint64_t generations) {
  countEvery_ = generations;
  tab_.runner().ask(
      [generations](Session& session) { session.timeline().populationLog().setEvery(generations); });
}

void Analysis::exportPopulation(const std::filesystem::path& path) {
  tab_.runner().ask([path](Session& session) {
    session.timeline().summarize();
    const auto samples = session.timeline().populationLog().samples();
    writeAtomically(path, [&](std::ostream& file) { writePopulationCsv(file, samples); });
    session.notify(fmt::format("Saved {} as {}.", counted(samples.size(), "count"), textOf(path.filename())));
  });
}

// Pictures are drawn on a device of their own, since the session's queue may be one that cannot draw.
void Analysis::exportPicture(const std::filesystem::path& path, const Scene& scene) {
  tab_.runner().ask([path, scene](Session& session) {
    session.inspect([&](Engine& engine) { savePicture(path, *session.device()->reopen(), engine, scene); });
    session.notify(fmt::format("Saved the picture as {}.", textOf(path.filename())));
  });
}

void Analysis::exportRecording(const std::filesystem::path& path, const Scene& scene,
                               const Recording& recording) {
  tab_.runner().setRunning(false);
  tab_.runner().ask({"Recording"}, [path, scene, recording](Session& session,
                                                            const ProgressCallback& onProgress) {
    session.canvas().noteRun();
    std::uint64_t frames = 1;
    const auto advance = [&](const Count& generations) {
      const bool advanced =
          session.timeline().advanceTo(session.generation() + generations, [&](double share) {
            return onProgress((static_cast<double>(frames) + share) / static_cast<double>(recording.frames));
          });
      if (advanced) ++frames;
      return advanced;
    };
    recordGif(
        path, *session.device()->reopen(), [&](const auto& look) { session.inspect(look); }, scene, recording,
        advance);
    session.notify(fmt::format("Saved {} as {}.", counted(frames, "frame"), textOf(path.filename())));
  });
}

}  // namespace vklife
