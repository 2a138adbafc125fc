#include "app/library/library.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <utility>

#include "app/library/built_in.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

// Gives each folder a single spelling, with no slash at the end.
std::filesystem::path usualSpellingOf(const std::filesystem::path& folder) {
  return folder.empty() ? folder : (fullPath(folder) / "").parent_path();
}

}  // namespace

Library::Library(const std::vector<std::filesystem::path>& folders, std::function<void()> wake,
                 const std::optional<std::filesystem::path>& golly)
    : wake_(std::move(wake)), shelves_(builtInShelves()) {
  if (golly) {
    shelves_.push_back({"Golly's collection", Shelf::Source::Golly, usualSpellingOf(*golly)});
    startScan(shelves_.back());
  }
  for (const std::filesystem::path& folder : folders) addFolder(folder);
}

std::vector<std::filesystem::path> Library::folders() const {
  std::vector<std::filesystem::path> folders;
  for (const Shelf& shelf : shelves_) {
    if (shelf.source == Shelf::Source::User) folders.push_back(shelf.folder);
  }
  return folders;
}

void Library::addFolder(const std::filesystem::path& folder) {
  const std::filesystem::path path = usualSpellingOf(folder);
  if (path.empty()) return;
  auto shelf = std::ranges::find(shelves_, path, &Shelf::folder);
  if (shelf == shelves_.end()) {
    const std::string title = printable(textOf(path.has_filename() ? path.filename() : path));
    shelf = shelves_.insert(shelf, {title, Shelf::Source::User, path});
  }
  startScan(*shelf);
}

void Library::removeFolder(const std::filesystem::path& folder) {
  const std::filesystem::path path = usualSpellingOf(folder);
  const auto shelf = std::ranges::find(shelves_, path, &Shelf::folder);
  if (shelf == shelves_.end() || shelf->source != Shelf::Source::User) return;
  shelves_.erase(shelf);
  ++revision_;
  if (const auto scan = scans_.find(path); scan != scans_.end()) abandon(scan);
}

void Library::abandon(Scans::iterator scan) {
  scan->second.thread.request_stop();
  abandoned_.push_back(std::move(scan->second));
  scans_.erase(scan);
}

void Library::startScan(Shelf& shelf) {
  if (const auto earlier = scans_.find(shelf.folder); earlier != scans_.end()) abandon(earlier);
  shelf.scanning = true;
  ++revision_;
  std::promise<FolderContents> promise;
  Scan& scan = scans_[shelf.folder];
  scan.contents = promise.get_future();
  scan.thread = std::jthread(
      [this, folder = shelf.folder, promise = std::move(promise)](const std::stop_token& stop) mutable {
        try {
          promise.set_value(scanFolder(folder, stop));
        } catch (const std::exception& error) {
          promise.set_value({{}, printable(error.what())});
        }
        wake_();
      });
}

bool Library::Scan::finished() const {
  return contents.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

bool Library::update() {
  std::erase_if(abandoned_, [](const Scan& scan) { return scan.finished(); });
  const std::uint64_t before = revision_;
  for (Shelf& shelf : shelves_) {
    const auto scan = scans_.find(shelf.folder);
    if (scan == scans_.end() || !scan->second.finished()) continue;
    FolderContents contents = scan->second.contents.get();
    scans_.erase(scan);
    // Some of Golly's files need rule files that may be missing. The user's own files stay, to show what is
    // wrong.
    if (shelf.source == Shelf::Source::Golly)
      std::erase_if(contents.entries, [](const LibraryEntry& entry) { return !entry.problem.empty(); });
    // The files may have changed since the last scan.
    if (!shelf.entries.empty()) thumbnails_.clear();
    shelf.entries = std::move(contents.entries);
    shelf.complaint = std::move(contents.complaint);
    shelf.scanning = false;
    ++revision_;
  }
  return thumbnails_.update() || revision_ != before;
}

}  // namespace vklife
