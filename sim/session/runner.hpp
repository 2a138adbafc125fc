#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "sim/analysis/repeat_watch.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/session/frames.hpp"
#include "sim/session/pacer.hpp"
#include "sim/session/simulation.hpp"

namespace vklife {

struct Message {
  enum class Kind : std::uint8_t { Notice, Error, ShaderError };
  Kind kind = Kind::Notice;
  std::string text;
};

struct JobProgress {
  std::string name;
  double share = 0;
  bool cancellable = true;
};

// Runs a simulation on a thread of its own, so that the window never waits for it. Commands are carried out
// in order, between short batches. One that throws becomes a message.
class Runner {
 public:
  using Command = std::function<void(Simulation&)>;
  // A command that may take long. Each time that it asks whether to onProgress, a frame can be made.
  using Job = std::function<void(Simulation&, const ProgressCallback&)>;

  // The simulation must have a device. `onNews` is called on the runner's thread when there is a frame or a
  // message to take.
  Runner(std::unique_ptr<Simulation> simulation, std::function<void()> onNews);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner() { stop(); }

  // Cancels the jobs, finishes the other commands, and ends the thread.
  void stop();
  void post(Command command);
  void launch(std::string name, Job job);
  // Calls this after the commands given so far, even if the universe cannot be brought back for them. It must
  // not throw.
  void afterwards(std::function<void()> action);
  // Ends the jobs launched so far.
  void cancelJobs();
  // The same for a user who has gone on to something else. Quick jobs still finish, so that fast typing loses
  // none, and so do replays, since half of one lacks edits.
  void overtakeJobs();
  // Stops running, and advances this far.
  void step(std::uint64_t generations);
  void setRunning(bool running);
  // Generations a second, or Pacer::kFlatOut.
  void setSpeed(double speed);
  // Stops running once the universe repeats, and then calls this, on the runner's thread. Empty for never.
  void stopWhenStable(Command onStable);
  // Keeps the device free for measurements, without stopping.
  void hold(bool held);

  bool running() const;
  // For how long commands have been waiting or under way; 0 if none are.
  double busySeconds() const;
  // Of a job that has lasted long enough to be noticed, or of a recovery.
  std::optional<JobProgress> progress() const;

  // Asks for one frame, as soon as it would differ from the last.
  void requestFrame(const FrameRequest& request);
  std::optional<Frame> takeFrame();
  std::vector<Message> takeMessages();
  void tell(Message message);

 private:
  // Under the mutex.
  struct Shared {
    std::deque<std::function<void()>> commands;
    std::optional<FrameRequest> request;
    std::optional<Frame> frame;
    std::vector<Message> messages;
    std::optional<Stopwatch> busy;
    std::optional<JobProgress> progress;
    // Jobs are numbered from 1. Those up to the overtaken one end at the deadline.
    std::uint64_t lastJob = 0;
    std::uint64_t cancelledJob = 0;
    std::uint64_t overtakenJob = 0;
    double deadline = 0;
    double speed = Pacer::kFlatOut;
    bool paceChanged = true;
    bool running = false;
    bool held = false;
    bool quitting = false;
  };

  template <typename Change>
  void change(const Change& apply);
  void loop();
  std::uint64_t generationsDue();
  std::optional<FrameRequest> takeDueRequest(FrameMaker::Pace pace);
  FrameMaker::Pace paceAfter(std::uint64_t generationsDue) const;
  bool attempt(const std::function<void()>& action);
  void advance(std::uint64_t most);
  void carryOut(const Command& command);
  void runJob(std::uint64_t number, const std::string& name, const Job& job);
  void publish(const FrameRequest& request, FrameMaker::Pace pace);

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  Shared shared_;
  const Stopwatch clock_;

  // The rest is the thread's own.
  std::unique_ptr<Simulation> simulation_;
  std::function<void()> onNews_;
  Pacer pacer_;
  FrameMaker frames_;
  Command onStable_;
  // Gone once it has found a repeat, so that the user can run on; new when the universe is.
  std::optional<RepeatWatch> watch_;
  int failures_ = 0;
  std::thread thread_;
};

}  // namespace vklife
