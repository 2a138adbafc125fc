#pragma once

#include <string>
#include <vector>

#include "app/library/shelf.hpp"

namespace vklife {

// A shelf's entries, arranged as their files are. It points into the shelf.
struct PatternFolder {
  std::string name;
  std::vector<PatternFolder> folders{};
  std::vector<const LibraryEntry*> entries{};
  // This counts the entries of the folders within, too.
  std::size_t total = 0;
};

PatternFolder foldersOf(const Shelf& shelf);

}  // namespace vklife
