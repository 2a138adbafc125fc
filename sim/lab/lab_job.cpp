#include "sim/lab/lab_job.hpp"

#include "sim/lab/timer.hpp"

namespace vklife {

LabJob::LabJob(const gpu::Instance& instance, std::vector<Part> parts, std::function<void()> onNews)
    : onNews_(std::move(onNews)) {
  for (const Part& part : parts) progress_.total += part.trials.size();
  thread_ = std::thread([this, &instance, parts = std::move(parts)] {
    try {
      run(instance, parts);
    } catch (const std::exception& error) {
      report([&](Progress& progress) { progress.error = error.what(); });
    }
    report([](Progress& progress) { progress.finished = true; });
  });
}

LabJob::~LabJob() {
  cancel();
  thread_.join();
}

LabJob::Progress LabJob::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

void LabJob::setDrawing(bool drawing) {
  drawing_ = drawing;
  drew_ = true;
}

void LabJob::report(const std::function<void(Progress&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    change(progress_);
  }
  onNews_();
}

void LabJob::run(const gpu::Instance& instance, const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    gpu::Device device(instance, part.device);
    Timer timer(device,
                {[this] { return cancelled_.load(); }, [this] { return drew_.exchange(false) || drawing_; }});
    for (const Trial& trial : part.trials) {
      const std::optional<Measurement> result = timer.measure(trial);
      if (!result || cancelled_) return;
      report([&](Progress& progress) { progress.results.push_back(*result); });
    }
  }
}

}  // namespace vklife
