#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

#include "app/library/thumbnail.hpp"

namespace vklife {

// Makes thumbnails on its own thread, and keeps those that were last asked for.
class ThumbnailCache {
 public:
  explicit ThumbnailCache(std::function<void()> wake, std::size_t capacity = 2000);

  // Returns null until the thumbnail is ready, and starts making it. It is valid until update() or clear().
  const Thumbnail* find(const LibraryEntry& entry);
  // Takes the finished thumbnails. Returns whether there were any.
  bool update();
  void clear() { slots_.clear(); }

 private:
  struct Slot {
    std::optional<Thumbnail> thumbnail;
    std::uint64_t lastUse = 0;
  };

  void work(const std::stop_token& stop);

  std::function<void()> wake_;
  std::size_t capacity_;
  std::unordered_map<std::string, Slot> slots_;
  std::uint64_t uses_ = 0;

  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::deque<LibraryEntry> wanted_;
  std::vector<std::pair<std::string, Thumbnail>> finished_;
  std::jthread thread_;
};

}  // namespace vklife
