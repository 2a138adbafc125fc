#include "app/library/thumbnail_cache.hpp"

#include <algorithm>

namespace vklife {
namespace {

// This is more than a screen holds, so older requests have been scrolled past.
constexpr std::size_t kMostWanted = 128;

}  // namespace

ThumbnailCache::ThumbnailCache(std::function<void()> wake, std::size_t capacity)
    : wake_(std::move(wake)),
      capacity_(capacity),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

const Thumbnail* ThumbnailCache::find(const LibraryEntry& entry) {
  const auto [place, added] = slots_.try_emplace(entry.key());
  Slot& slot = place->second;
  slot.lastUse = ++uses_;
  if (added) {
    const std::scoped_lock lock(mutex_);
    wanted_.push_back(entry);
    asked_.notify_one();
  }
  return slot.thumbnail ? &*slot.thumbnail : nullptr;
}

bool ThumbnailCache::update() {
  const std::scoped_lock lock(mutex_);
  const bool any = !finished_.empty();
  for (auto& [key, thumbnail] : std::exchange(finished_, {})) {
    if (const auto slot = slots_.find(key); slot != slots_.end())
      slot->second.thumbnail = std::move(thumbnail);
  }
  for (; wanted_.size() > kMostWanted; wanted_.pop_front()) slots_.erase(wanted_.front().key());
  while (slots_.size() > capacity_) {
    slots_.erase(std::ranges::min_element(slots_, {}, [](const auto& slot) { return slot.second.lastUse; }));
  }
  return any;
}

void ThumbnailCache::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [&] { return !wanted_.empty(); }) && !stop.stop_requested()) {
    // The latest request is the likeliest to be in view.
    const LibraryEntry entry = std::move(wanted_.back());
    wanted_.pop_back();
    lock.unlock();
    Thumbnail thumbnail = makeThumbnail(entry);
    lock.lock();
    finished_.emplace_back(entry.key(), std::move(thumbnail));
    lock.unlock();
    wake_();
    lock.lock();
  }
}

}  // namespace vklife
