#include "app/editor/playback.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace vklife {
namespace {

constexpr double kFramesPerSecond = 60;
constexpr std::uint64_t kFlatOutStep = 4096;
// The tools count their gestures from 1.
constexpr Gesture kScrubbing = 0;

}  // namespace

void Playback::toggleRunning() {
  const bool starting = !runner_.running();
  if (starting) {
    tab_.restartMeters();
    runner_.overtakeJobs();
    runner_.ask([](Session& session) { session.canvas().noteRun(); });
  }
  runner_.setRunning(starting);
}

void Playback::step(std::uint64_t generations) {
  runner_.setRunning(false);
  runner_.ask({"Stepping"}, [generations](Session& session, const ProgressCallback& onProgress) {
    session.canvas().noteRun();
    session.timeline().advanceTo(session.generation() + generations, onProgress);
  });
}

void Playback::setSpeedIndex(std::size_t index) {
  speedIndex_ = std::min(index, kSpeeds.size() - 1);
  runner_.setSpeed(kSpeeds[speedIndex_]);
}

std::uint64_t Playback::stepSize() const {
  const double speed = kSpeeds[speedIndex_];
  return speed == Pacer::kFlatOut ? kFlatOutStep
                                  : static_cast<std::uint64_t>(std::max(1.0, speed / kFramesPerSecond));
}

void Playback::interrupt() {
  runner_.setRunning(false);
  runner_.overtakeJobs();
}

void Playback::retrace(std::string (Canvas::*move)(const ProgressCallback&), const char* verb,
                       const char* done) {
  interrupt();
  runner_.ask({"Replaying"}, [move, verb, done](Session& session, const ProgressCallback& onProgress) {
    bool cancelled = false;
    const std::string name = (session.canvas().*move)([&](double share) {
      cancelled = !onProgress(share);
      return !cancelled;
    });
    if (cancelled) {
      session.notify(
          fmt::format("Stopped on the way, at generation {}. The timeline leads on.", session.generation()));
    } else {
      session.notify(name.empty() ? fmt::format("There is nothing to {}.", verb)
                                  : fmt::format("{} {}.", done, name));
    }
  });
}

void Playback::undo() { retrace(&Canvas::undo, "undo", "Undid"); }

void Playback::redo() { retrace(&Canvas::redo, "redo", "Redid"); }

void Playback::stepBack() {
  runner_.setRunning(false);
  runner_.ask({"Replaying"}, [](Session& session, const ProgressCallback& onProgress) {
    const std::uint64_t generation = session.generation();
    if (generation == session.timeline().firstGeneration()) {
      session.notify("This is the first generation.");
    } else {
      session.canvas().goTo(generation - 1, onProgress, kScrubbing);
    }
  });
}

void Playback::goTo(std::uint64_t generation) {
  interrupt();
  runner_.ask({fmt::format("Going to generation {}", generation)},
              [generation](Session& session, const ProgressCallback& onProgress) {
                if (const std::uint64_t first = session.timeline().firstGeneration(); generation < first)
                  session.notify(fmt::format("The timeline begins at generation {}.", first));
                session.canvas().goTo(generation, onProgress);
              });
}

void Playback::scrubTo(std::uint64_t generation) {
  interrupt();
  runner_.ask({.text = "Replaying", .replaceable = true},
              [generation](Session& session, const ProgressCallback& onProgress) {
                session.canvas().goTo(generation, onProgress, kScrubbing);
              });
}

void Playback::reset() {
  interrupt();
  runner_.ask(
      [](Session& session) { session.canvas().record("the reset", [&] { session.timeline().reset(); }); });
}

void Playback::returnToLastEdit(Callback onArrived) {
  interrupt();
  const auto go = [](Session& session, const ProgressCallback& onProgress) {
    const TimePoint edit = session.timeline().lastEdit();
    session.canvas().goTo(edit.generation, onProgress);
    return session.timeline().now() == edit;
  };
  runner_.ask({"Replaying"}, go, [onArrived = std::move(onArrived)](std::optional<bool> arrived) {
    if (arrived == true) onArrived();
  });
}

}  // namespace vklife
