#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/meters.hpp"
#include "app/editor/navigator.hpp"
#include "app/editor/toasts.hpp"
#include "sim/gpu/stopwatch.hpp"
#include "sim/run/runner.hpp"

namespace vklife {

// Generations a second.
inline constexpr std::array<double, 16> kSpeeds{1,   2,   5,   10,  20,  30,  60,  120,
                                                250, 500, 1e3, 3e3, 1e4, 3e4, 1e5, Pacer::kFlatOut};

// The open universe and what the user can do with it, apart from any window. Nothing here waits for the
// simulation.
class Workspace {
 public:
  // `wake` may be called from any thread; call update() soon after.
  Workspace(const gpu::Instance& instance, std::unique_ptr<Simulation> simulation,
            std::optional<std::filesystem::path> file, const Brush& brush, std::function<void()> wake);

  // Takes what the runner has for it. Returns whether anything shown has changed.
  bool update(double drawSeconds = 0);
  // Waits for the commands given so far. Returns whether they went well.
  bool finishCommands();
  // Asks for the next frame of what the camera sees.
  void requestFrame(bool divergence);
  // Whether frame() has a view that this has not answered true for.
  bool takeNewView() { return std::exchange(newView_, false); }

  const gpu::Instance& instance() const { return instance_; }
  const std::function<void()>& wake() const { return wake_; }
  const Frame& frame() const { return frame_; }
  const Meters& meters() const { return meters_; }
  Runner& runner() { return runner_; }
  Navigator& navigator() { return navigator_; }
  Toasts& toasts() { return toasts_; }
  Brush& brush() { return brush_; }
  double& soupDensity() { return soupDensity_; }
  void tell(const Message& message) { toasts_.add(message, clock_.seconds()); }
  // Runs `action` in a later update(); for the runner's commands to report back.
  void later(std::function<void()> action);

  void toggleRunning();
  std::size_t speedIndex() const { return speedIndex_; }
  void setSpeedIndex(std::size_t index);
  // What one frame advances by at the present speed.
  std::uint64_t stepSize() const;

  void reset();
  void clear();
  // As clear(), and no longer tied to a file.
  void startAnew();
  void fillRandomly();
  // Clicks on those of the cells that are on the grid.
  void seed(std::vector<Point> cells);
  void fit();

  // A grid suffix changes the grid too. Throws InputError.
  void setRule(std::string_view text);
  void setTopology(const Topology& topology);
  void setEngine(EngineKind kind);
  void setDevice(const gpu::DeviceInfo& device);
  // As last asked for; frame() has what is running.
  const Tuning& tuning() const { return tuning_; }
  void setTuning(const Tuning& tuning);
  // From the last attempt to compile edited shaders; empty if it succeeded.
  const std::string& shaderError() const { return shaderError_; }

  void open(const std::filesystem::path& path);
  void saveAs(const std::filesystem::path& path);
  const std::optional<std::filesystem::path>& file() const { return file_; }
  // Calls `askForName` later instead, if there is no file or its format cannot be written.
  void save(std::function<void()> askForName);
  std::string title() const;

 private:
  void fitAfter(Simulation& simulation);
  void tieTo(const std::optional<std::filesystem::path>& path);
  void write(Simulation& simulation, const std::filesystem::path& path);

  const gpu::Instance& instance_;
  std::function<void()> wake_;
  Stopwatch clock_;
  Frame frame_;
  bool newView_ = false;
  Meters meters_;
  Navigator navigator_;
  Toasts toasts_;
  Brush brush_;
  double soupDensity_ = kDefaultDensity;
  std::uint64_t soups_ = 0;
  std::size_t speedIndex_ = 6;
  Tuning tuning_;
  std::size_t errors_ = 0;
  bool tuningRefused_ = false;
  std::string shaderError_;
  std::optional<std::filesystem::path> file_;
  // The same, for the runner's thread: a save that waits behind an open must not go to the earlier file.
  std::optional<std::filesystem::path> runnersFile_;

  std::mutex laterMutex_;
  std::vector<std::function<void()>> later_;
  // Last, so that it stops before what its commands use is gone.
  Runner runner_;
};

}  // namespace vklife
