#pragma once

#include <array>
#include <memory>
#include <optional>

#include "app/editor/tab_list.hpp"
#include "sim/lab/lab_job.hpp"
#include "sim/lab/ladder.hpp"

namespace vklife {

// The kernel lab's measurements. They work on the tab in front, one at a time.
class KernelLab {
 public:
  KernelLab(TabList& tabs, const gpu::Instance& instance, Callback wake)
      : tabs_(tabs), instance_(instance), wake_(std::move(wake)) {}

  // Takes new results. Returns whether anything shown has changed.
  bool update();

  // Uses the present rule and kernel settings, and holds the run until the experiment ends.
  void start(Experiment experiment, const std::optional<gpu::DeviceInfo>& secondDevice = std::nullopt);
  // Measures the packed engine's shapes on the present grid and rule, then uses the winner and remembers it.
  void startTuning();
  // Measures a rung of the ladder, as built in, beside the one below it.
  void startRung(std::size_t rung);
  // Measures these trials on the tab's device. `progress` must stay where it is until they end.
  void start(std::vector<Trial> trials, LabJob::Progress& progress);
  void cancel();
  void setDrawing(bool drawing);
  bool measuring() const { return job_ != nullptr; }
  double secondsMeasuring() const { return sinceLaunch_.seconds(); }
  bool isMeasuring(const LabJob::Progress& progress) const { return job_ && filling_ == &progress; }
  const LabJob::Progress& tuningProgress() const { return tuningProgress_; }
  const LabJob::Progress& progressOf(Experiment experiment) const {
    return progress_.at(static_cast<std::size_t>(experiment));
  }
  // The rung's own result comes last.
  const LabJob::Progress& progressOfRung(std::size_t rung) const { return rungs_.at(rung - 1); }
  // Applies the trial's settings to the running universe.
  void apply(const Trial& trial);

 private:
  void launch(std::vector<LabJob::Part> parts, LabJob::Progress& progress);
  void adoptWinner();
  Tab& tab() const { return tabs_.front().tab; }
  UniverseSetup& setup() const { return tabs_.front().setup; }

  TabList& tabs_;
  const gpu::Instance& instance_;
  Callback wake_;
  std::array<LabJob::Progress, kExperiments.size()> progress_;
  std::array<LabJob::Progress, kTopRung> rungs_;
  LabJob::Progress tuningProgress_;
  // The running job reports its progress here.
  LabJob::Progress* filling_ = nullptr;
  gpu::DeviceInfo tunedDevice_;
  std::unique_ptr<LabJob> job_;
  Stopwatch sinceLaunch_;
};

}  // namespace vklife
