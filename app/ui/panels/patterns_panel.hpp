#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/library/library.hpp"
#include "app/library/pattern_folder.hpp"

namespace vklife {

// The Patterns tab: the library, to search, open and stamp.
class PatternsPanel {
 public:
  struct Callbacks {
    std::function<void(const LibraryEntry&)> open;
    std::function<void(const LibraryEntry&)> stamp;
    // The chosen folder should go to Library::addFolder.
    std::function<void()> askForFolder;
  };

  void draw(Library& library, const Callbacks& callbacks);

 private:
  void refresh(const Library& library);
  void drawSearch(const Library& library, const Callbacks& callbacks);
  void drawShelves(Library& library, const Callbacks& callbacks);
  void drawFolder(const PatternFolder& folder, Library& library, const Callbacks& callbacks);
  void drawTiles(std::span<const LibraryEntry* const> entries, Library& library, const Callbacks& callbacks);

  std::string query_;
  // There is one of these for each shelf.
  std::vector<PatternFolder> folders_;
  std::vector<const LibraryEntry*> hits_;
  std::optional<std::uint64_t> searchedRevision_;
  std::optional<LibraryEntry> chosen_;
  bool scrollToTop_ = false;
  // The shelves are counted at each drawing, so that a new one can be opened and scrolled to.
  std::optional<std::size_t> knownShelves_;
};

}  // namespace vklife
