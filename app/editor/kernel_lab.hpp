#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>

#include "app/editor/tab_list.hpp"
#include "sim/lab/lab_job.hpp"

namespace vklife {

// The state of the kernel lab: its experiments, and the folder of edited shaders. It works on the tab in
// front.
class KernelLab {
 public:
  KernelLab(TabList& tabs, const gpu::Instance& instance, Callback wake)
      : tabs_(tabs), instance_(instance), wake_(std::move(wake)) {}

  // Takes new results, and looks for saved edits. Returns whether anything shown has changed.
  bool update();

  // Uses the present rule and kernel settings, and holds the run until the experiment ends.
  void start(Experiment experiment, const std::optional<gpu::DeviceInfo>& secondDevice = std::nullopt);
  // Measures the packed engine's shapes on the present grid and rule, then uses the winner and remembers it.
  void startTuning();
  void cancel();
  void setDrawing(bool drawing);
  bool measuring() const { return job_ != nullptr; }
  double secondsMeasuring() const { return sinceLaunch_.seconds(); }
  bool isMeasuring(const LabJob::Progress& progress) const { return job_ && filling_ == &progress; }
  const LabJob::Progress& tuningProgress() const { return tuningProgress_; }
  const LabJob::Progress& progressOf(Experiment experiment) const {
    return progress_.at(static_cast<std::size_t>(experiment));
  }
  // Applies the trial's settings to the running universe.
  void apply(const Trial& trial);

  const std::optional<std::filesystem::path>& shaderFolder() const { return shaderFolder_; }
  void watch(const std::filesystem::path& folder);
  // Copies the shaders out, and watches them.
  void copyShadersTo(const std::filesystem::path& folder);
  // Returns the shaders as they were last saved, whether or not they compile.
  const gpu::ShaderFiles& savedShaders() const { return savedShaders_; }

  // Compares the running kernel with the cpu engine, and tells the verdict.
  void checkKernel();

 private:
  void launch(std::vector<LabJob::Part> parts, LabJob::Progress& progress);
  void adoptWinner();
  bool reloadShaders();
  void applyShaders();
  Tab& tab() const { return tabs_.front().tab; }
  UniverseSetup& setup() const { return tabs_.front().setup; }

  TabList& tabs_;
  // This tab was the last to be given the saved shaders.
  TabId shaded_ = tabs_.front().id;
  const gpu::Instance& instance_;
  Callback wake_;
  std::array<LabJob::Progress, kExperiments.size()> progress_;
  LabJob::Progress tuningProgress_;
  // The running job reports its progress here.
  LabJob::Progress* filling_ = nullptr;
  gpu::DeviceInfo tunedDevice_;
  std::unique_ptr<LabJob> job_;
  Stopwatch sinceLaunch_;

  std::optional<std::filesystem::path> shaderFolder_;
  gpu::ShaderFiles savedShaders_;
  Stopwatch sinceReading_;
};

}  // namespace vklife
