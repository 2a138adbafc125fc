#include "sim/session/runner.hpp"

#include <algorithm>

#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

// A shorter job shows neither its progress nor the generations on its way.
constexpr double kNoticeableSeconds = 0.2;
constexpr double kGraceSeconds = 2;
// A frame that fails is tried again, but not for ever.
constexpr int kMostRetries = 2;

}  // namespace

Runner::Runner(std::unique_ptr<Simulation> simulation, std::function<void()> onNews)
    : simulation_(std::move(simulation)), onNews_(std::move(onNews)), thread_([this] { loop(); }) {}

template <typename Change>
void Runner::change(const Change& apply) {
  {
    const std::scoped_lock lock(mutex_);
    apply();
  }
  wake_.notify_one();
}

void Runner::stop() {
  cancelJobs();
  change([&] { shared_.quitting = true; });
  if (thread_.joinable()) thread_.join();
}

void Runner::post(Command command) {
  afterwards([this, command = std::move(command)] { carryOut(command); });
}

void Runner::afterwards(std::function<void()> action) {
  change([&] {
    shared_.commands.push_back(std::move(action));
    if (!shared_.busy) shared_.busy.emplace();
  });
}

void Runner::launch(std::string name, Job job) {
  std::uint64_t number = 0;
  change([&] { number = ++shared_.lastJob; });
  post([this, number, name = std::move(name), job = std::move(job)](Simulation& /*simulation*/) {
    runJob(number, name, job);
  });
}

void Runner::cancelJobs() {
  change([&] { shared_.cancelledJob = shared_.lastJob; });
}

void Runner::overtakeJobs() {
  change([&] {
    shared_.overtakenJob = shared_.lastJob;
    // One that has been noticed has had its grace.
    shared_.deadline = clock_.seconds() + (shared_.progress ? 0 : kGraceSeconds);
  });
}

void Runner::step(std::uint64_t generations) {
  setRunning(false);
  launch("Stepping", [generations](Simulation& simulation, const ProgressCallback& onProgress) {
    simulation.advanceTo(simulation.engine().generation() + generations, onProgress);
  });
}

void Runner::setRunning(bool running) {
  change([&] {
    if (std::exchange(shared_.running, running) != running) shared_.paceChanged = true;
  });
}

void Runner::setSpeed(double speed) {
  change([&] {
    shared_.speed = speed;
    shared_.paceChanged = true;
  });
}

void Runner::stopWhenStable(Command onStable) {
  post([this, onStable = std::move(onStable)](Simulation& /*simulation*/) {
    onStable_ = onStable;
    watch_.reset();
    if (onStable_) watch_.emplace();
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

std::optional<JobProgress> Runner::progress() const {
  const std::scoped_lock lock(mutex_);
  return shared_.progress;
}

void Runner::requestFrame(const FrameRequest& request) {
  change([&] { shared_.request = request; });
}

std::optional<Frame> Runner::takeFrame() {
  std::optional<Frame> frame;
  change([&] { frame.swap(shared_.frame); });
  return frame;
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
  if (shared_.held || !shared_.running) return 0;
  return clock_.seconds() >= pacer_.nextTime() ? pacer_.due(clock_.seconds()) : 0;
}

// Under the mutex.
std::optional<FrameRequest> Runner::takeDueRequest(FrameMaker::Pace pace) {
  if (!shared_.request || shared_.frame || !frames_.due(*shared_.request, pace)) return std::nullopt;
  return std::exchange(shared_.request, std::nullopt);
}

// Under the mutex.
FrameMaker::Pace Runner::paceAfter(std::uint64_t generationsDue) const {
  using enum FrameMaker::Pace;
  if (!shared_.running || shared_.held) return Paused;
  if (generationsDue == 0 || clock_.seconds() < pacer_.nextTime()) return Paced;
  return shared_.speed == Pacer::kFlatOut ? FlatOut : Behind;
}

void Runner::loop() {
  using Pace = FrameMaker::Pace;
  std::unique_lock lock(mutex_);
  const auto unlocked = [&](const std::function<void()>& action) {
    lock.unlock();
    action();
    lock.lock();
  };
  // Commands are finished even when quitting, since one may be a save.
  while (!shared_.quitting || !shared_.commands.empty()) {
    const bool commanded = !shared_.commands.empty();
    if (commanded) {
      auto commands = std::exchange(shared_.commands, {});
      unlocked([&] {
        for (; !commands.empty(); commands.pop_front()) commands.front()();
      });
      if (shared_.commands.empty()) shared_.busy.reset();
    }

    const std::uint64_t due = shared_.commands.empty() ? generationsDue() : 0;
    if (due > 0) unlocked([&] { advance(due); });

    const Pace pace = paceAfter(due);
    if (const std::optional<FrameRequest> request = takeDueRequest(pace)) {
      unlocked([&] { attempt([&] { publish(*request, pace); }); });
    } else if (due == 0 && !commanded && !shared_.quitting) {
      if (pace == Pace::Paused) {
        wake_.wait(lock);
      } else {
        wake_.wait_for(lock, std::chrono::duration<double>(pacer_.nextTime() - clock_.seconds()));
      }
    }
  }
}

bool Runner::attempt(const std::function<void()>& action) {
  const std::uint64_t restarts = simulation_->restarts();
  std::optional<Message> failure;
  try {
    simulation_->safely(action, [this](double share) {
      change([&] { shared_.progress = {"Bringing the universe back", share, false}; });
      onNews_();
    });
  } catch (const gpu::ShaderError& error) {
    failure = {Message::Kind::ShaderError, error.what()};
  } catch (const std::bad_alloc&) {
    failure = {Message::Kind::Error, gpu::kOutOfMemoryAdvice};
  } catch (const std::exception& error) {
    failure = {Message::Kind::Error, error.what()};
  }
  change([&] { shared_.progress.reset(); });
  if (!failure) {
    failures_ = 0;
    return true;
  }
  // The universe had to be brought back.
  if (simulation_->restarts() != restarts) {
    setRunning(false);
    if (watch_) watch_.emplace();
  }
  if (++failures_ <= kMostRetries) frames_.noteChange();
  tell(std::move(*failure));
  return false;
}

void Runner::advance(std::uint64_t most) {
  frames_.noteChange();
  const bool advanced = attempt([&] {
    const std::uint64_t before = simulation_->engine().generation();
    simulation_->advance(watch_ ? std::min(most, watch_->generationsToNextLook(before)) : most);
    pacer_.did(simulation_->engine().generation() - before);
    if (!watch_ || !watch_->look(simulation_->engine())) return;
    watch_.reset();
    setRunning(false);
    onStable_(*simulation_);
  });
  if (advanced) return;
  setRunning(false);
  tell({Message::Kind::Notice,
        "Stopped at generation " + std::to_string(simulation_->engine().generation()) + "."});
}

void Runner::carryOut(const Command& command) {
  const std::uint64_t restarts = simulation_->restarts();
  const EventId event = simulation_->now().event;
  attempt([&] { command(*simulation_); });
  for (std::string& notice : simulation_->takeNotices()) tell({Message::Kind::Notice, std::move(notice)});

  frames_.noteChange();
  const bool restarted = simulation_->restarts() != restarts;
  if (restarted) frames_.recountSoon();
  if (onStable_ && (restarted || simulation_->now().event != event)) watch_.emplace();
}

void Runner::runJob(std::uint64_t number, const std::string& name, const Job& job) {
  const Stopwatch lasting;
  job(*simulation_, [&](double share) {
    std::unique_lock lock(mutex_);
    const bool overtaken = number <= shared_.overtakenJob && clock_.seconds() >= shared_.deadline;
    if (number <= shared_.cancelledJob || (overtaken && simulation_->whole())) return false;
    if (lasting.seconds() < kNoticeableSeconds) return true;
    shared_.progress = {name, share};
    frames_.noteChange();
    const std::optional<FrameRequest> request = takeDueRequest(FrameMaker::Pace::FlatOut);
    lock.unlock();
    if (request) publish(*request, FrameMaker::Pace::FlatOut);
    return true;
  });
}

void Runner::publish(const FrameRequest& request, FrameMaker::Pace pace) {
  Frame frame = frames_.make(*simulation_, request, pace);
  change([&] { shared_.frame = std::move(frame); });
  onNews_();
}

}  // namespace vklife
