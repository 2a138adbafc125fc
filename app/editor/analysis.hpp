#pragma once

#include <optional>
#include <string>

#include "app/editor/tab.hpp"

namespace vklife {

// Identifies patterns, and controls the population log.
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

 private:
  Tab& tab_;
  std::uint64_t lookAhead_ = 10'000;
  Finding finding_;
  bool stopsWhenStable_ = false;
  std::uint64_t countEvery_ = 0;
};

}  // namespace vklife
