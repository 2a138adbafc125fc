#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/editing.hpp"
#include "app/editor/filing.hpp"
#include "app/editor/meters.hpp"
#include "app/editor/navigator.hpp"
#include "app/editor/toasts.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/formats/files.hpp"
#include "sim/session/runner.hpp"

namespace vklife {

// Generations a second.
inline constexpr std::array<double, 16> kSpeeds{1,   2,   5,   10,  20,  30,  60,  120,
                                                250, 500, 1e3, 3e3, 1e4, 3e4, 1e5, Pacer::kFlatOut};

// What the runner's commands work on.
struct Session {
  Simulation& simulation;
  Editing editing{simulation};
  Filing filing;
};

// The session, as the last finished command left it.
struct SessionStatus {
  Rect selection;
  std::shared_ptr<const Context> context;
  Cursor cursor;
  TimePoint lastEdit;
  std::optional<std::filesystem::path> file;
  bool modified = false;
  // The number that post() gave it.
  std::uint64_t command = 0;
};

// The open universe and what the user can do with it, apart from any window. Nothing here waits for the
// simulation.
class Workspace {
 public:
  using Callback = std::function<void()>;
  using Command = std::function<void(Session&)>;
  using Job = std::function<void(Session&, const ProgressCallback&)>;

  // `wake` may be called from any thread; call update() soon after.
  Workspace(const gpu::Instance& instance, std::unique_ptr<Simulation> simulation,
            std::optional<FileBinding> file, const Brush& brush, Callback wake);

  // Takes what the runner has for it. Returns whether anything shown has changed.
  bool update(double drawSeconds = 0);
  // Waits for the commands given so far. Returns whether they went well.
  bool finishCommands();
  // Whether the commands given so far have all been answered.
  bool settled() const { return status_.command == commands_; }
  // Ends the runner's thread, and hands over what it worked on.
  Session& stop();
  // Asks for the next frame of what the camera sees.
  void requestFrame(bool divergence);
  // Whether frame() has a view that this has not answered true for.
  bool takeNewView() { return std::exchange(newView_, false); }

  const gpu::Instance& instance() const { return instance_; }
  const Callback& wake() const { return wake_; }
  const Frame& frame() const { return frame_; }
  const SessionStatus& status() const { return status_; }
  const Meters& meters() const { return meters_; }
  Runner& runner() { return runner_; }
  Navigator& navigator() { return navigator_; }
  Toasts& toasts() { return toasts_; }
  Brush& brush() { return brush_; }
  double& soupDensity() { return soupDensity_; }
  void tell(const Message& message);
  // It hears each message that is shown.
  void setListener(std::function<void(const Message&)> listener) { listener_ = std::move(listener); }

  // These run on the runner's thread, in order. A job shows its progress, and can be cancelled.
  std::uint64_t post(Command command);
  void launch(std::string name, Job job);
  // Runs `action` in an update() after the commands given so far, even those that fail.
  void afterwards(Callback action);
  // For commands to report back: `action` runs in a later update(), and a notice is shown then.
  void later(Callback action);
  void notify(std::string notice);

  void toggleRunning();
  void step(std::uint64_t generations);
  std::size_t speedIndex() const { return speedIndex_; }
  void setSpeedIndex(std::size_t index);
  // What one frame advances by at the present speed.
  std::uint64_t stepSize() const;

  void undo();
  void redo();
  void stepBack();
  void goTo(std::uint64_t generation);
  // The same, but a later call replaces one that is not done.
  void scrubTo(std::uint64_t generation);
  void reset();

  void clear();
  // The selection, or else everything, from generation 0.
  void fillRandomly();
  void fit();

  // A grid suffix changes the grid too. Throws InputError.
  void setRule(std::string_view text);
  void setTopology(const Topology& topology);
  void setMetadata(Metadata metadata);
  void setEngine(EngineKind kind);
  void setDevice(const gpu::DeviceInfo& device);
  // As last asked for; frame() has what is running.
  const Tuning& tuning() const { return tuning_; }
  // A newer one replaces one that is still waiting, so that dragging a slider builds no queue of kernels.
  void setTuning(const Tuning& tuning);
  // From the last attempt to compile edited shaders; empty if it succeeded.
  const std::string& shaderError() const { return shaderError_; }

  // Files, which workspace_files.cpp holds. What would lose unsaved edits waits for a question to be
  // answered.

  void startAnew();
  void open(const std::filesystem::path& path);
  // `load` runs on the runner's thread. `file` is where saves are to go.
  void open(std::function<Loaded()> load, const std::optional<std::filesystem::path>& file);
  // The same, for cells that the file does not hold yet.
  void openUnsaved(std::function<Loaded()> load, const std::optional<std::filesystem::path>& file,
                   Callback onOpened);
  // Calls `close` later, if the commands before it go well.
  void quit(Callback close);
  // The ways on from a question about unsaved edits.
  struct Question {
    Callback discard;
    // For after a save. It asks again if there are newer edits.
    Callback retry;
  };
  std::optional<Question>& question() { return question_; }
  // The ways on from a question about a save that would lose something that the file holds.
  struct OverwriteQuestion {
    std::string hazard;
    Callback overwrite;
    Callback askForName;
  };
  std::optional<OverwriteQuestion>& overwriteQuestion() { return overwriteQuestion_; }
  // Goes along the timeline to its last edit, and then calls this, unless that is cancelled.
  void returnToLastEdit(Callback onArrived);

  // `onSaved` is called later, unless the save came with a notice.
  void saveAs(const std::filesystem::path& path, Callback onSaved = {});
  // Calls `askForName` later instead, if there is no file or its format cannot be written.
  void save(Callback askForName, Callback onSaved = {});
  void saveSelection(const std::filesystem::path& path);
  const std::optional<std::filesystem::path>& file() const { return status_.file; }
  std::string documentName() const;
  std::string title() const;

 private:
  std::uint64_t queueStatus();
  bool takeMessages();
  void interrupt();
  void retrace(std::string (Editing::*move)(const ProgressCallback&), const char* verb, const char* done);
  void changeGrid(Simulation& simulation, const Topology& topology);
  void noteNewUniverse(Session& session, std::optional<FileBinding> file);
  void begin(Session& session, const std::function<Loaded()>& load,
             const std::optional<std::filesystem::path>& path);
  void fitAfter(Simulation& simulation);
  void unlessUnsaved(const Command& command);
  void postSave(Command command);
  void write(Session& session, const std::filesystem::path& path, const Callback& onSaved);

  const gpu::Instance& instance_;
  Callback wake_;
  Stopwatch clock_;
  Frame frame_;
  bool newView_ = false;
  Meters meters_;
  Navigator navigator_;
  Toasts toasts_;
  std::function<void(const Message&)> listener_;
  Brush brush_;
  double soupDensity_ = kDefaultDensity;
  std::uint64_t soups_ = 0;
  std::size_t speedIndex_ = 6;
  Tuning tuning_;
  std::size_t errors_ = 0;
  std::string shaderError_;
  std::optional<Question> question_;
  std::optional<OverwriteQuestion> overwriteQuestion_;
  // How many were asked for. The runner's thread skips all but the latest.
  std::atomic<std::uint64_t> scrubs_ = 0;
  std::atomic<std::uint64_t> tunings_ = 0;

  // Only for the runner's thread, once that has begun.
  Session session_;

  SessionStatus status_;
  std::uint64_t commands_ = 0;

  std::mutex laterMutex_;
  std::vector<Callback> later_;
  // Last, so that it stops before what its commands use is gone.
  Runner runner_;
};

}  // namespace vklife
