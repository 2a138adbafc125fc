#include "sim/run/runner.hpp"

#include <algorithm>

#include "sim/engines/cell_engine.hpp"
#include "sim/engines/packed_engine.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

// Short enough, with a view, for a new generation in every frame at 60 Hz.
constexpr double kBatchSeconds = 0.012;
// While there are generations to run, they get this many times as long as a view or a count took.
constexpr double kSteppingPerView = 1;
constexpr double kSteppingPerSummary = 200;

void describeSetup(Simulation& simulation, Frame& frame) {
  const Engine& engine = simulation.engine();
  frame.rule = engine.rule();
  frame.topology = engine.topology();
  frame.generation = engine.generation();
  frame.engine = simulation.engineKind();
  frame.tuning = simulation.tuning();
  if (const auto* packed = dynamic_cast<const PackedEngine*>(&engine)) frame.shape = packed->shape();
  frame.device = simulation.device()->info();
}

}  // namespace

Frame firstFrameOf(Simulation& simulation) {
  Frame frame;
  describeSetup(simulation, frame);
  frame.summary = simulation.engine().summarize(kEverywhere);
  return frame;
}

Runner::Runner(std::unique_ptr<Simulation> simulation, std::function<void()> onNews)
    : simulation_(std::move(simulation)),
      onNews_(std::move(onNews)),
      batcher_(kBatchSeconds),
      thread_([this] { loop(); }) {}

template <typename Change>
void Runner::change(const Change& apply) {
  {
    const std::scoped_lock lock(mutex_);
    apply();
  }
  wake_.notify_one();
}

Runner::~Runner() {
  change([&] { shared_.quitting = true; });
  thread_.join();
}

void Runner::post(Command command) {
  change([&] {
    shared_.commands.push_back(std::move(command));
    if (!shared_.busy) shared_.busy.emplace();
  });
}

void Runner::setTuning(Tuning tuning) {
  change([&] {
    shared_.tuning = std::move(tuning);
    if (!shared_.busy) shared_.busy.emplace();
  });
}

void Runner::seed(std::vector<Point> cells, const Brush& brush) {
  post([this, cells = std::move(cells), brush](Simulation& simulation) {
    next_.seedSeconds += simulation.seed(cells, brush);
  });
}

void Runner::step(std::uint64_t generations) {
  setRunning(false);
  // As a command, it keeps its place among clicks and saves. More than one batch of it goes on after them.
  post([this, generations](Simulation& /*simulation*/) {
    change([&] { shared_.steps += generations; });
    advance(generations);
  });
}

void Runner::setRunning(bool running) {
  change([&] {
    if (shared_.running == running) return;
    shared_.running = running;
    shared_.paceChanged = true;
    shared_.steps = 0;
  });
}

void Runner::setSpeed(double speed) {
  change([&] {
    shared_.speed = speed;
    shared_.paceChanged = true;
  });
}

void Runner::hold(bool held) {
  change([&] { shared_.held = held; });
}

bool Runner::running() const {
  const std::scoped_lock lock(mutex_);
  return shared_.running;
}

double Runner::busySeconds() const {
  const std::scoped_lock lock(mutex_);
  return shared_.busy ? std::max(shared_.busy->seconds(), 1e-9) : 0;
}

void Runner::requestFrame(const FrameRequest& request) {
  change([&] { shared_.request = request; });
}

std::optional<Frame> Runner::takeFrame() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(shared_.frame, std::nullopt);
}

std::vector<Message> Runner::takeMessages() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(shared_.messages, {});
}

void Runner::tell(Message message) {
  change([&] { shared_.messages.push_back(std::move(message)); });
  onNews_();
}

// Under the mutex.
std::uint64_t Runner::generationsDue() {
  if (std::exchange(shared_.paceChanged, false)) pacer_.start(shared_.speed, clock_.seconds());
  if (shared_.held) return 0;
  if (!shared_.running) return shared_.steps;
  return clock_.seconds() >= pacer_.nextTime() ? pacer_.due(clock_.seconds()) : 0;
}

// Under the mutex.
bool Runner::frameDue(bool stepping) const {
  if (!shared_.request || shared_.frame || (stepping && clock_.seconds() < earliestFrame_)) return false;
  return changed_ || shared_.request != lastRequest_ || (summaryStale_ && !shared_.running && !stepping);
}

void Runner::loop() {
  std::unique_lock lock(mutex_);
  const auto unlocked = [&](const std::function<void()>& action) {
    lock.unlock();
    action();
    lock.lock();
  };
  // Commands are finished even when quitting, since one may be a save.
  while (!shared_.quitting || !shared_.commands.empty()) {
    const std::uint64_t due = generationsDue();
    if (due > 0) unlocked([&] { attempt([&] { advance(due); }); });

    const bool commanded = !shared_.commands.empty() || shared_.tuning;
    if (commanded) {
      const std::deque<Command> commands = std::exchange(shared_.commands, {});
      const std::optional<Tuning> tuning = std::exchange(shared_.tuning, std::nullopt);
      unlocked([&] { carryOut(commands, tuning); });
      if (shared_.commands.empty() && !shared_.tuning) shared_.busy.reset();
    }

    if (frameDue(due > 0)) {
      lastRequest_ = std::exchange(shared_.request, std::nullopt).value_or(lastRequest_);
      const bool stepping = shared_.running || shared_.steps > 0;
      changed_ = false;
      unlocked([&] {
        // If even a frame cannot be made, asking again at once would only repeat the message.
        if (!attempt([&] { publish(lastRequest_, stepping); })) summaryStale_ = false;
      });
    } else if (due == 0 && !commanded && !shared_.quitting) {
      if (shared_.running && !shared_.held) {
        wake_.wait_for(lock, std::chrono::duration<double>(pacer_.nextTime() - clock_.seconds()));
      } else {
        wake_.wait(lock);
      }
    }
  }
}

bool Runner::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const gpu::ShaderError& error) {
    tell({Message::Kind::ShaderError, error.what()});
  } catch (const std::bad_alloc&) {
    tell({Message::Kind::Error, gpu::kOutOfMemoryAdvice});
  } catch (const std::exception& error) {
    tell({Message::Kind::Error, error.what()});
  }
  return false;
}

void Runner::advance(std::uint64_t most) {
  Engine& engine = simulation_->engine();
  const std::uint64_t before = engine.generation();
  changed_ = summaryStale_ = true;
  try {
    next_.work += batcher_.advance(engine, most);
  } catch (...) {
    change([&] {
      shared_.running = false;
      shared_.steps = 0;
    });
    tell({Message::Kind::Notice, "Stopped at generation " + std::to_string(engine.generation()) + "."});
    throw;
  }
  const std::uint64_t done = engine.generation() - before;
  next_.generations += done;
  pacer_.did(done);
  change([&] { shared_.steps -= std::min(shared_.steps, done); });
}

void Runner::carryOut(const std::deque<Command>& commands, const std::optional<Tuning>& tuning) {
  const std::uint64_t restarts = simulation_->restarts();
  const Rule rule = simulation_->engine().rule();
  for (const Command& command : commands) {
    const std::uint64_t before = simulation_->restarts();
    attempt([&] { command(*simulation_); });
    // What is left of a step was meant for the cells that are gone.
    if (simulation_->restarts() != before) change([&] { shared_.steps = 0; });
    // Even a click can make generations dearer beyond measure, if the plane was empty.
    batcher_.forget();
  }
  if (tuning) attempt([&] { simulation_->setTuning(*tuning); });
  for (std::string& notice : simulation_->takeNotices()) tell({Message::Kind::Notice, std::move(notice)});

  changed_ = summaryStale_ = true;
  if (tuning || simulation_->restarts() != restarts || simulation_->engine().rule() != rule) {
    batcher_.forget();
    next_.generations = 0;
    next_.work = {};
    earliestSummary_ = 0;
  }
}

void Runner::publish(const FrameRequest& request, bool stepping) {
  Engine& engine = simulation_->engine();
  if (summaryStale_ && (!stepping || clock_.seconds() >= earliestSummary_)) {
    const Stopwatch counting;
    next_.summary = engine.summarize(kEverywhere);
    summaryStale_ = false;
    earliestSummary_ = clock_.seconds() + std::min(1.0, kSteppingPerSummary * counting.seconds());
  }

  const Stopwatch viewing;
  Frame frame = std::exchange(next_, {});
  next_.summary = frame.summary;
  const double busyBefore = simulation_->device()->busySeconds();
  frame.view = engine.sample(request.viewport.within(engine.topology().area()));
  frame.viewSeconds = simulation_->device()->busySeconds() - busyBefore;
  if (!frame.view.hasTrails) {
    if (std::exchange(lastRestarts_, simulation_->restarts()) == simulation_->restarts()) {
      addTrails(frame.view, lastView_, frame.generations, engine.rule().states());
    }
    lastView_ = frame.view.viewport.level == 0 ? frame.view : View{};
  }
  if (auto* cells = dynamic_cast<CellEngine*>(&engine)) {
    frame.kernelStatistics = cells->kernel().statistics();
    if (auto divergence = request.divergence ? cells->countDivergence(frame.view.viewport) : std::nullopt) {
      frame.divergentShare = divergence->share();
      frame.marks = std::move(divergence->marks);
    }
  }
  earliestFrame_ = clock_.seconds() + kSteppingPerView * viewing.seconds();

  describeSetup(*simulation_, frame);
  change([&] { shared_.frame = std::move(frame); });
  onNews_();
}

}  // namespace vklife
