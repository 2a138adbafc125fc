#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/editor/tab.hpp"
#include "render/pictures.hpp"

namespace vklife {

// Identifies patterns, controls the population log, and exports data and pictures.
class Analysis {
 public:
  struct Finding {
    // An example is "The selection at generation 12".
    std::string subject;
    std::string verdict;
    EventId event = 0;
  };

  explicit Analysis(Tab& tab) : tab_(tab) {}

  // Runs a copy of the selection on an empty plane, or else of the universe, for at most lookAhead().
  void identify();
  std::uint64_t& lookAhead() { return lookAhead_; }
  // A finding stands until the next edit.
  std::optional<Finding> finding() const {
    return finding_.event == tab_.status().cursor.now.event && !finding_.verdict.empty()
               ? std::optional(finding_)
               : std::nullopt;
  }

  bool stopsWhenStable() const { return stopsWhenStable_; }
  void setStopsWhenStable(bool stops);

  // PopulationLog::every explains this interval.
  std::uint64_t countEvery() const { return countEvery_; }
  void setCountEvery(std::uint64_t generations);
  void exportPopulation(const std::filesystem::path& path);

  void exportPicture(const std::filesystem::path& path, const Scene& scene);
  // Recording runs the universe.
  void exportRecording(const std::filesystem::path& path, const Scene& scene, const Recording& recording);

 private:
  Tab& tab_;
  std::uint64_t lookAhead_ = 10'000;
  Finding finding_;
  bool stopsWhenStable_ = false;
  std::uint64_t countEvery_ = 0;
};

}  // namespace vklife
