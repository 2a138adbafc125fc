#pragma once

#include <cstdint>

#include "app/cli/terminal.hpp"
#include "sim/search/search.hpp"

namespace vklife {

// Says on standard error how far a search has come: in one line on a terminal, and now and then in a log.
class SearchProgress {
 public:
  SearchProgress(const Haul& start, SoupRange wanted, bool endless);

  // Names the soups, with their root, and what will run them.
  void announce(const Haul& start, const Search::Means& means) const;
  // A haul takes a while to copy, so ask this first.
  bool due() const { return clock_.seconds() >= nextTime_; }
  void show(const Haul& haul);
  void erase() { line_.erase(); }

 private:
  std::uint64_t doneIn(const Haul& haul) const;

  SoupRange wanted_;
  bool endless_;
  std::uint64_t doneAtStart_;
  double secondsAtStart_;
  Stopwatch clock_;
  double nextTime_;
  Progress line_;
};

}  // namespace vklife
