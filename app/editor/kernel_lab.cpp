#include "app/editor/kernel_lab.hpp"

#include "app/storage/tuning_file.hpp"
#include "sim/base/errors.hpp"
#include "sim/lab/tuner.hpp"

namespace vklife {

bool KernelLab::update() {
  if (!job_) return false;
  // Another tab may have come to the front since the job began.
  tab().runner().hold(true);

  LabJob::Progress& shown = *filling_;
  const std::size_t before = shown.results.size();
  shown = job_->progress();
  if (shown.finished) {
    job_.reset();
    tab().runner().hold(false);
    if (shown.error) tab().tell({Message::Kind::Error, *shown.error});
    if (&shown == &tuningProgress_ && shown.results.size() == shown.total) adoptWinner();
  }
  return shown.finished || shown.results.size() != before;
}

void KernelLab::start(Experiment experiment, const std::optional<gpu::DeviceInfo>& secondDevice) {
  if (job_) return;
  const Frame& frame = tab().frame();
  const auto partOn = [&](const gpu::DeviceInfo& device) {
    return LabJob::Part{
        device,
        trialsOf(experiment, {{}, kCellEngine, defaultLabSize(device), labRuleFor(frame.rule), frame.tuning},
                 device)};
  };
  std::vector<LabJob::Part> parts{partOn(frame.device)};
  if (secondDevice) {
    parts.push_back(partOn(*secondDevice));
    std::erase_if(parts.back().trials, [](const Trial& trial) { return trial.engine == kCpuEngine; });
  }
  launch(std::move(parts), progress_.at(static_cast<std::size_t>(experiment)));
}

void KernelLab::startRung(std::size_t rung) {
  const Frame& frame = tab().frame();
  std::vector<Trial> trials;
  for (std::size_t each = std::max<std::size_t>(rung - 1, 1); each <= rung; ++each)
    trials.push_back(trialOfRung(each, defaultLadderSize(frame.device), frame.tuning.unedited()));
  start(std::move(trials), rungs_.at(rung - 1));
}

void KernelLab::start(std::vector<Trial> trials, LabJob::Progress& progress) {
  if (!job_) launch({{tab().frame().device, std::move(trials)}}, progress);
}

void KernelLab::startTuning() {
  const Frame& frame = tab().frame();
  if (job_ || !frame.kernel.shape || !frame.topology.finite()) return;
  tunedDevice_ = frame.device;
  try {
    launch({{frame.device, tuningTrials({{}, kPackedEngine, frame.topology.size, frame.rule}, frame.device)}},
           tuningProgress_);
  } catch (const InputError& error) {
    tab().tell({Message::Kind::Error, error.what()});
  }
}

void KernelLab::launch(std::vector<LabJob::Part> parts, LabJob::Progress& progress) {
  tab().runner().hold(true);
  job_ = std::make_unique<LabJob>(instance_, std::move(parts), wake_);
  filling_ = &progress;
  sinceLaunch_.restart();
  progress = job_->progress();
}

void KernelLab::adoptWinner() {
  const Measurement* winner = winnerOf(tuningProgress_.results);
  if (winner == nullptr) return;
  TunedShapes won;
  remember(*winner, tunedDevice_, won);
  Tuning tuning = setup().tuning();
  for (const auto& [work, shape] : won) tuning.tunedShapes[work] = shape;
  setup().setTuning(tuning);
  tab().tell({Message::Kind::Notice, verdictOf(*winner, tuningProgress_.results.front())});
  try {
    // Only the winner is saved, since another instance may have retuned the other shapes.
    saveTunedShapes(tuningFilePath(), won);
  } catch (const WriteError& error) {
    tab().tell({Message::Kind::Error, error.what()});
  }
}

void KernelLab::setDrawing(bool drawing) {
  if (job_) job_->setDrawing(drawing);
}

void KernelLab::cancel() {
  if (job_) job_->cancel();
}

void KernelLab::apply(const Trial& trial) {
  Tuning tuning = setup().tuning();
  tuning.cell.variant = trial.tuning.cell.variant;
  tuning.cell.workgroup = trial.tuning.cell.workgroup;
  setup().setTuning(tuning);
  if (tab().frame().engine != kCellEngine) setup().setEngine(kCellEngine);
}

}  // namespace vklife
