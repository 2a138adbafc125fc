#include "app/editor/kernel_lab.hpp"

#include <fmt/format.h>

#include "app/storage/tuning_file.hpp"
#include "sim/base/errors.hpp"
#include "sim/lab/shader_folder.hpp"
#include "sim/lab/tuner.hpp"
#include "sim/lab/verifier.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

constexpr double kSecondsBetweenReadings = 0.2;

}  // namespace

bool KernelLab::update() {
  const bool edited = shaderFolder_ && sinceReading_.seconds() >= kSecondsBetweenReadings && reloadShaders();
  if (shaded_ != tabs_.front().id && setup().tuning().cell.editedShaders != savedShaders_) applyShaders();
  shaded_ = tabs_.front().id;
  if (!job_) return edited;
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
  return edited || shown.finished || shown.results.size() != before;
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

void KernelLab::watch(const std::filesystem::path& folder) {
  shaderFolder_ = folder;
  reloadShaders();
}

void KernelLab::copyShadersTo(const std::filesystem::path& folder) {
  try {
    vklife::copyShadersTo(folder);
    watch(folder);
    tab().tell({Message::Kind::Notice,
                fmt::format("The shaders are in {}. Save an edit there, and it runs.", textOf(folder))});
  } catch (const WriteError& error) {
    tab().tell({Message::Kind::Error, error.what()});
  }
}

bool KernelLab::reloadShaders() {
  sinceReading_.restart();
  gpu::ShaderFiles saved;
  try {
    if (shaderFolder_) saved = readEditedShaders(*shaderFolder_);
  } catch (const InputError& error) {
    tab().tell({Message::Kind::Error, error.what()});
    shaderFolder_.reset();
    return true;
  }
  if (saved == savedShaders_) return false;
  savedShaders_ = std::move(saved);
  applyShaders();
  return true;
}

void KernelLab::applyShaders() {
  Tuning tuning = setup().tuning();
  tuning.cell.editedShaders = savedShaders_;
  setup().setTuning(tuning);
}

void KernelLab::checkKernel() {
  tab().runner().ask([](Session& session) {
    if (const auto mismatch =
            Verifier(*session.device()).findMismatch(labRuleFor(session.rule()), session.tuning()))
      throw InputError("The kernel is wrong. " + *mismatch);
    session.notify("The kernel gives the cpu engine's cells, on a torus and on a plane.");
  });
}

}  // namespace vklife
