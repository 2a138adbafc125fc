#include "app/editor/workspace.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/storage/shader_cache.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {
namespace {

constexpr double kFramesPerSecond = 60;
constexpr std::uint64_t kFlatOutStep = 4096;
// The tools count their gestures from 1.
constexpr Gesture kScrubbing = 0;

SessionStatus statusOf(const Session& session) {
  const Cursor at = session.simulation.cursor();
  return {session.editing.selection(),   session.simulation.context(), at,
          session.simulation.lastEdit(), session.filing.path(),        session.filing.modified(at)};
}

}  // namespace

Workspace::Workspace(const gpu::Instance& instance, std::unique_ptr<Simulation> simulation,
                     std::optional<FileBinding> file, const Brush& brush, Callback wake)
    : instance_(instance),
      wake_(std::move(wake)),
      frame_(firstFrameOf(*simulation)),
      brush_(brush),
      tuning_(simulation->tuning()),
      session_{.simulation = *simulation, .filing = {std::move(file), simulation->cursor()}},
      status_(statusOf(session_)),
      runner_(std::move(simulation), wake_) {
  runner_.setSpeed(kSpeeds[speedIndex_]);
  fit();
}

std::uint64_t Workspace::post(Command command) {
  runner_.post([this, command = std::move(command)](Simulation& /*simulation*/) { command(session_); });
  return queueStatus();
}

void Workspace::launch(std::string name, Job job) {
  runner_.launch(std::move(name), [this, job = std::move(job)](Simulation& /*simulation*/,
                                                               const ProgressCallback& onProgress) {
    job(session_, onProgress);
  });
  queueStatus();
}

void Workspace::afterwards(Callback action) {
  runner_.afterwards([this, action = std::move(action)] { later(action); });
}

std::uint64_t Workspace::queueStatus() {
  runner_.afterwards([this, number = ++commands_] {
    if (!session_.simulation.whole()) return;
    later([this, number, status = statusOf(session_)] {
      status_ = status;
      status_.command = number;
    });
  });
  return commands_;
}

void Workspace::later(Callback action) {
  {
    const std::scoped_lock lock(laterMutex_);
    later_.push_back(std::move(action));
  }
  wake_();
}

void Workspace::tell(const Message& message) {
  toasts_.add(message, clock_.seconds());
  if (listener_) listener_(message);
}

void Workspace::notify(std::string notice) {
  if (!notice.empty()) runner_.tell({Message::Kind::Notice, std::move(notice)});
}

bool Workspace::takeMessages() {
  const std::vector<Message> messages = runner_.takeMessages();
  for (const Message& message : messages) {
    if (message.kind != Message::Kind::Notice) ++errors_;
    if (message.kind == Message::Kind::ShaderError) {
      shaderError_ = message.text;
      tell({Message::Kind::Error,
            "The old kernel goes on: " + message.text.substr(0, message.text.find('\n'))});
    } else {
      tell(message);
    }
  }
  return !messages.empty();
}

bool Workspace::update(double drawSeconds) {
  std::vector<Callback> actions;
  {
    const std::scoped_lock lock(laterMutex_);
    actions.swap(later_);
  }
  // In this order, an action knows of every error before it.
  const bool told = takeMessages();
  for (const Callback& action : actions) action();

  std::optional<Frame> frame = runner_.takeFrame();
  if (frame) {
    if (frame->tuning != frame_.tuning || frame->engine != frame_.engine || frame->rule != frame_.rule ||
        frame->topology != frame_.topology || frame->device.index != frame_.device.index) {
      meters_.restart(clock_.seconds());
    }
    frame_ = std::move(*frame);
    meters_.add(frame_, drawSeconds, clock_.seconds());
    if (frame_.followed) navigator_.follow(*frame_.followed, frame_.jumped);
    newView_ = true;
  }
  return toasts_.expire(clock_.seconds()) || frame || told || !actions.empty();
}

bool Workspace::finishCommands() {
  const std::size_t before = errors_;
  // What they report back may give more.
  do {
    while (runner_.busySeconds() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  } while (update());
  return errors_ == before;
}

Session& Workspace::stop() {
  runner_.stop();
  return session_;
}

void Workspace::requestFrame(bool divergence) {
  runner_.requestFrame({navigator_.camera().viewport(), divergence, navigator_.following()});
}

void Workspace::toggleRunning() {
  const bool starting = !runner_.running();
  if (starting) {
    meters_.restart(clock_.seconds());
    runner_.overtakeJobs();
    post([](Session& session) { session.editing.noteRun(); });
  }
  runner_.setRunning(starting);
}

void Workspace::step(std::uint64_t generations) {
  runner_.setRunning(false);
  post([](Session& session) { session.editing.noteRun(); });
  runner_.step(generations);
  queueStatus();
}

void Workspace::setSpeedIndex(std::size_t index) {
  speedIndex_ = std::min(index, kSpeeds.size() - 1);
  runner_.setSpeed(kSpeeds[speedIndex_]);
}

std::uint64_t Workspace::stepSize() const {
  const double speed = kSpeeds[speedIndex_];
  return speed == Pacer::kFlatOut ? kFlatOutStep
                                  : static_cast<std::uint64_t>(std::max(1.0, speed / kFramesPerSecond));
}

void Workspace::interrupt() {
  runner_.setRunning(false);
  runner_.overtakeJobs();
}

void Workspace::retrace(std::string (Editing::*move)(const ProgressCallback&), const char* verb,
                        const char* done) {
  interrupt();
  launch("Replaying", [this, move, verb, done](Session& session, const ProgressCallback& onProgress) {
    bool cancelled = false;
    const std::string name = (session.editing.*move)([&](double share) {
      cancelled = !onProgress(share);
      return !cancelled;
    });
    if (cancelled) {
      notify(fmt::format("Stopped on the way, at generation {}. The timeline leads on.",
                         session.simulation.now().generation));
    } else {
      notify(name.empty() ? fmt::format("There is nothing to {}.", verb) : fmt::format("{} {}.", done, name));
    }
  });
}

void Workspace::undo() { retrace(&Editing::undo, "undo", "Undid"); }

void Workspace::redo() { retrace(&Editing::redo, "redo", "Redid"); }

void Workspace::stepBack() {
  runner_.setRunning(false);
  launch("Replaying", [this](Session& session, const ProgressCallback& onProgress) {
    const std::uint64_t generation = session.simulation.now().generation;
    if (generation == session.simulation.firstGeneration()) {
      notify("This is the first generation.");
    } else {
      session.editing.goTo(generation - 1, onProgress, kScrubbing);
    }
  });
}

void Workspace::goTo(std::uint64_t generation) {
  interrupt();
  launch(fmt::format("Going to generation {}", generation),
         [this, generation](Session& session, const ProgressCallback& onProgress) {
           if (const std::uint64_t first = session.simulation.firstGeneration(); generation < first)
             notify(fmt::format("The timeline begins at generation {}.", first));
           session.editing.goTo(generation, onProgress);
         });
}

void Workspace::scrubTo(std::uint64_t generation) {
  interrupt();
  launch("Replaying",
         [this, generation, scrub = ++scrubs_](Session& session, const ProgressCallback& onProgress) {
           if (scrub == scrubs_)
             session.editing.goTo(
                 generation, [&](double share) { return scrub == scrubs_ && onProgress(share); }, kScrubbing);
         });
}

void Workspace::reset() {
  interrupt();
  post([](Session& session) { session.editing.record("the reset", [&] { session.simulation.reset(); }); });
}

void Workspace::clear() {
  runner_.overtakeJobs();
  post([](Session& session) {
    session.editing.record("the clearing", [&] { session.simulation.restart(std::nullopt); });
  });
}

void Workspace::fillRandomly() {
  runner_.overtakeJobs();
  post([this, soup = Soup{soupDensity_, absorb(brush_.seed, ++soups_)}](Session& session) {
    if (!session.editing.selection().empty()) {
      session.editing.fillSelection(soup);
      return;
    }
    const Topology grid = session.simulation.engine().topology();
    session.editing.record("the random fill", [&] {
      session.simulation.restart(Filling{soupRegion(grid, kDefaultSize), soup});
    });
    // On an endless grid, the soup could be out of sight.
    if (!grid.finite()) fitAfter(session.simulation);
  });
}

void Workspace::fit() { navigator_.fit(interestingCells(frame_.summary.bounds, frame_.topology)); }

// On the runner's thread.
void Workspace::fitAfter(Simulation& simulation) {
  later([this, cells = interestingCells(simulation.summarize().bounds, simulation.engine().topology())] {
    navigator_.fit(cells);
  });
}

// On the runner's thread.
void Workspace::changeGrid(Simulation& simulation, const Topology& topology) {
  if (topology == simulation.engine().topology()) return;
  simulation.setTopology(topology);
  if (topology.finite()) later([this, topology] { navigator_.fit(topology.area()); });
}

void Workspace::setRule(std::string_view text) {
  post([this, parsed = parseRule(text)](Session& session) {
    session.editing.record("the change of rule", [&] {
      if (parsed.topology) changeGrid(session.simulation, *parsed.topology);
      session.simulation.setRule(parsed.rule);
    });
  });
}

void Workspace::setTopology(const Topology& topology) {
  post([this, topology](Session& session) {
    session.editing.record("the change of grid", [&] { changeGrid(session.simulation, topology); });
  });
}

void Workspace::setMetadata(Metadata metadata) {
  post([metadata = std::move(metadata)](Session& session) {
    const Engine& engine = session.simulation.engine();
    session.editing.record("the change of description",
                           [&] { session.simulation.change({engine.rule(), engine.topology(), metadata}); });
  });
}

void Workspace::setEngine(EngineKind kind) {
  post([this, kind](Session& session) {
    Simulation& simulation = session.simulation;
    const Topology before = simulation.engine().topology();
    session.editing.record("the change of grid", [&] { simulation.setEngine(kind); });
    if (simulation.engine().topology() != before) fitAfter(simulation);
  });
}

void Workspace::setDevice(const gpu::DeviceInfo& device) {
  post([this, device](Session& session) {
    session.simulation.setDevice(withShaderCache(std::make_shared<gpu::Device>(instance_, device)));
  });
}

void Workspace::setTuning(const Tuning& tuning) {
  if (tuning.cell.editedShaders != tuning_.cell.editedShaders || tuning == tuning_) shaderError_.clear();
  tuning_ = tuning;
  const std::uint64_t number = ++tunings_;
  post([this, tuning, number](Session& session) {
    if (number == tunings_) session.simulation.setTuning(tuning);
  });
  // If it was refused, the controls go back to what runs.
  runner_.afterwards([this, number] {
    later([this, number, running = session_.simulation.tuning()] {
      if (number == tunings_) tuning_ = running;
    });
  });
}

}  // namespace vklife
