#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <thread>
#include <vector>

#include "app/library/folder_scan.hpp"
#include "app/library/shelf.hpp"
#include "app/library/thumbnail_cache.hpp"

namespace vklife {

// The built-in patterns, the user's folders and Golly's collection. The library never waits for a disk.
class Library {
 public:
  // `wake` is called on another thread when update() has something to take.
  Library(const std::vector<std::filesystem::path>& folders, std::function<void()> wake,
          const std::optional<std::filesystem::path>& golly = findGollyCollection());

  // Takes finished scans and thumbnails. Returns whether anything shown has changed.
  bool update();

  // Returns only the folders that the user added.
  std::vector<std::filesystem::path> folders() const;
  // A folder that is listed already is scanned again.
  void addFolder(const std::filesystem::path& folder);
  void removeFolder(const std::filesystem::path& folder);

  const std::vector<Shelf>& shelves() const { return shelves_; }
  // Changes whenever the shelves do, which leaves pointers into them stale.
  std::uint64_t revision() const { return revision_; }

  // Returns null until the thumbnail is ready, and starts making it. The pointer is valid until update().
  const Thumbnail* thumbnailOf(const LibraryEntry& entry) { return thumbnails_.find(entry); }

 private:
  struct Scan {
    std::future<FolderContents> contents;
    std::jthread thread;

    bool finished() const;
  };
  using Scans = std::map<std::filesystem::path, Scan>;

  void startScan(Shelf& shelf);
  // Stops the scan without waiting, since its disk may be slow.
  void abandon(Scans::iterator scan);

  std::function<void()> wake_;
  std::vector<Shelf> shelves_;
  std::uint64_t revision_ = 0;
  Scans scans_;
  std::vector<Scan> abandoned_;
  ThumbnailCache thumbnails_{wake_};
};

}  // namespace vklife
