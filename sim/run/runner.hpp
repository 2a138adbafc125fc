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

#include "sim/gpu/stopwatch.hpp"
#include "sim/run/pacing.hpp"
#include "sim/run/simulation.hpp"

namespace vklife {

struct FrameRequest {
  Viewport viewport;
  bool divergence = false;

  friend bool operator==(const FrameRequest&, const FrameRequest&) = default;
};

// What the simulation looked like at one moment.
struct Frame {
  View view;
  // The cells of divergent subgroups, if they were asked for and can be counted.
  std::optional<View> marks;
  std::optional<double> divergentShare;

  Rule rule;
  Topology topology;
  std::uint64_t generation = 0;
  // While running, this may be some generations old.
  Summary summary;

  EngineKind engine = EngineKind::Cpu;
  gpu::DeviceInfo device;
  Tuning tuning;
  std::optional<PackedShape> shape;
  std::vector<gpu::KernelStatistic> kernelStatistics;

  // Since the frame before, with the device's own times.
  std::uint64_t generations = 0;
  Work work;
  double seedSeconds = 0;
  double viewSeconds = 0;
};

// A frame with no view, for before the runner's first.
Frame firstFrameOf(Simulation& simulation);

struct Message {
  enum class Kind : std::uint8_t { Notice, Error, ShaderError };
  Kind kind = Kind::Notice;
  std::string text;
};

// Runs a simulation on a thread of its own, so that the window never waits for it. Commands are carried out
// in order, between short batches. One that throws becomes a message.
class Runner {
 public:
  using Command = std::function<void(Simulation&)>;

  // The simulation must have a device. `onNews` is called on the runner's thread when there is a frame or a
  // message to take.
  Runner(std::unique_ptr<Simulation> simulation, std::function<void()> onNews);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  void post(Command command);
  // A newer tuning replaces one that is still waiting, so that dragging a slider builds no queue of kernels.
  void setTuning(Tuning tuning);
  void seed(std::vector<Point> cells, const Brush& brush);
  // Stops running, and advances this far.
  void step(std::uint64_t generations);
  void setRunning(bool running);
  // Generations a second, or Pacer::kFlatOut.
  void setSpeed(double speed);
  // Keeps the device free for measurements, without stopping.
  void hold(bool held);

  bool running() const;
  // For how long commands have been waiting or under way; 0 if none are.
  double busySeconds() const;

  // Asks for one frame, as soon as it would differ from the last.
  void requestFrame(const FrameRequest& request);
  std::optional<Frame> takeFrame();
  std::vector<Message> takeMessages();
  void tell(Message message);

 private:
  // Under the mutex.
  struct Shared {
    std::deque<Command> commands;
    std::optional<Tuning> tuning;
    std::optional<FrameRequest> request;
    std::optional<Frame> frame;
    std::vector<Message> messages;
    std::optional<Stopwatch> busy;
    std::uint64_t steps = 0;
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
  bool frameDue(bool stepping) const;
  bool attempt(const std::function<void()>& action);
  void advance(std::uint64_t most);
  void carryOut(const std::deque<Command>& commands, const std::optional<Tuning>& tuning);
  void publish(const FrameRequest& request, bool stepping);

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  Shared shared_;

  // The rest is the thread's own.
  std::unique_ptr<Simulation> simulation_;
  std::function<void()> onNews_;
  Stopwatch clock_;
  Batcher batcher_;
  Pacer pacer_;
  // The next frame, as far as it is known.
  Frame next_;
  FrameRequest lastRequest_;
  View lastView_;
  std::uint64_t lastRestarts_ = 0;
  bool changed_ = true;
  bool summaryStale_ = true;
  double earliestFrame_ = 0;
  double earliestSummary_ = 0;
  std::thread thread_;
};

}  // namespace vklife
