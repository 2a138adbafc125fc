#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>

#include "sim/base/stopwatch.hpp"
#include "sim/session/history.hpp"

namespace vklife {

// Keeps what the latest edits left, since a run or a step back may change the cells before they are
// autosaved.
class EditKeeper {
 public:
  struct Kept {
    EventId event = 0;
    // This is null if the document was too large.
    std::shared_ptr<const Document> document;
  };
  using Read = std::function<std::shared_ptr<const Document>()>;

  const Kept* find(EventId event) const;
  // Calls `read`, unless that event's document is kept already.
  void keep(EventId event, const Read& read);
  // Call this instead of keep() before each batch of a run. During a stroke on a large running universe, it
  // skips enough edits to leave the run nearly all of the time.
  void keepWhileRunning(EventId event, const Read& read);

 private:
  std::deque<Kept> kept_;
  double readSeconds_ = 0;
  Stopwatch sinceRead_;
  Stopwatch sinceBatch_;
};

}  // namespace vklife
