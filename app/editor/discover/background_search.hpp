#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "app/storage/search_checkpoint.hpp"
#include "sim/base/background_task.hpp"
#include "sim/gpu/device_info.hpp"
#include "sim/gpu/instance.hpp"
#include "sim/search/search.hpp"

namespace vklife {

// A search beside the window uses its card, unless that is a software device, and all cores but one. The
// instance must outlive the result.
Search::OpenResources searchResourcesBesideWindow(const gpu::Instance& instance, gpu::DeviceInfo card);

// Runs a search until it ends or is stopped, and saves its haul to a file as it goes. Opening the device,
// stopping and writing all take a while, so they happen in the background.
class BackgroundSearch {
 public:
  struct Progress {
    std::shared_ptr<const Haul> haul;
    // This changes if another window's search has taken the original file.
    std::filesystem::path file{};
    // This is the device's name, or text such as "3 cores".
    std::string worker{};
    // This is 0 until it has been measured.
    double soupsPerSecond = 0;
    bool finished = false;
    // These say why the search ended by itself, and why the last write failed.
    std::string failure{};
    std::string saveError{};
    // These are all the notices since the search began.
    std::vector<std::string> notices{};
  };

  BackgroundSearch(Search::OpenResources openResources, std::shared_ptr<const Haul> haul,
                   std::filesystem::path file, std::filesystem::path recipeFile, WakeCallback wake);

  // Returns at once, unlike the destructor. The search counts as finished once its file is written.
  void stop() { task_.requestStop(); }
  Progress progress() const;

 private:
  using Task = BackgroundTask<void, Progress>;

  void run(const Task::Context& context);
  void reportUntilStopped(Search& search, const Task::Context& context);
  void stopAndSave(Search& search, const Task::Context& context);
  void save(const Task::Context& context);

  // Only the task uses these, once it has started.
  Search::OpenResources openResources_;
  std::string deviceName_;
  unsigned threads_ = 0;
  std::shared_ptr<const Haul> haul_;
  SearchCheckpoint file_;
  std::filesystem::path recipeFile_;

  Task task_;
};

}  // namespace vklife
