#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "sim/lab/experiments.hpp"

namespace vklife {

// Runs an experiment on a thread and devices of its own, so that it cannot touch the user's universe.
class LabJob {
 public:
  struct Part {
    gpu::DeviceInfo device;
    std::vector<Trial> trials;
  };

  struct Progress {
    std::vector<Measurement> results;
    std::size_t total = 0;
    bool finished = false;
    std::optional<std::string> error;
  };

  // `onNews` is called on the job's thread whenever the job makes progress.
  LabJob(const gpu::Instance& instance, std::vector<Part> parts, std::function<void()> onNews);
  LabJob(const LabJob&) = delete;
  LabJob& operator=(const LabJob&) = delete;
  ~LabJob();

  // The results so far are kept.
  void cancel() { cancelled_ = true; }
  Progress progress() const;
  // Drawing in the window disturbs timings, so the job must be told of it.
  void setDrawing(bool drawing);

 private:
  void run(const gpu::Instance& instance, const std::vector<Part>& parts);
  void report(const std::function<void(Progress&)>& change);

  std::function<void()> onNews_;
  std::atomic<bool> cancelled_ = false;
  std::atomic<bool> drawing_ = false;
  std::atomic<bool> drew_ = false;
  mutable std::mutex mutex_;
  Progress progress_;
  std::thread thread_;
};

}  // namespace vklife
