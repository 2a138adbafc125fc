#include "sim/session/edit_keeper.hpp"

#include <algorithm>
#include <utility>

namespace vklife {
namespace {

// An undo makes an earlier edit the last one again.
constexpr std::size_t kMostKept = 8;
// Edits that follow each other sooner than this belong to one stroke, and batches to one run.
constexpr double kPauseSeconds = 0.25;
constexpr double kCheapReadSeconds = 0.004;
constexpr double kRunningPerRead = 20;

}  // namespace

const EditKeeper::Kept* EditKeeper::find(EventId event) const {
  const auto found = std::ranges::find(kept_, event, &Kept::event);
  return found == kept_.end() ? nullptr : &*found;
}

void EditKeeper::keep(EventId event, const Read& read) {
  if (find(event) != nullptr) return;
  const Stopwatch reading;
  kept_.push_back({event, read()});
  if (kept_.size() > kMostKept) kept_.pop_front();
  readSeconds_ = reading.seconds();
  sinceRead_.restart();
}

void EditKeeper::keepWhileRunning(EventId event, const Read& read) {
  const bool running = std::exchange(sinceBatch_, {}).seconds() < kPauseSeconds;
  if (find(event) != nullptr) return;
  if (running && readSeconds_ > kCheapReadSeconds && sinceRead_.seconds() < kRunningPerRead * readSeconds_)
    return;
  if (running && sinceRead_.seconds() < kPauseSeconds && kept_.size() > 1) kept_.pop_back();
  keep(event, read);
}

}  // namespace vklife
