#include "app/library/search.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

std::string searchedTextOf(const LibraryEntry& entry) {
  return caseFolded(fmt::format(
      "{} {} {} {} {} {} {}", entry.name, entry.file ? textOf(entry.file->filename()) : "", entry.category,
      entry.discoverer, entry.rule, entry.facts ? inWords(*entry.facts) : "", entry.description));
}

}  // namespace

bool hasAllWords(std::string_view text, std::string_view query) {
  for (std::string_view word = takeWord(query); !word.empty(); word = takeWord(query)) {
    if (text.find(word) == std::string_view::npos) return false;
  }
  return true;
}

std::vector<const LibraryEntry*> searchShelves(std::span<const Shelf> shelves, std::string_view query) {
  const std::string wanted = caseFolded(trimmed(query));
  std::array<std::vector<const LibraryEntry*>, 4> byFit;
  for (const Shelf& shelf : shelves) {
    for (const LibraryEntry& entry : shelf.entries) {
      const std::string name = caseFolded(entry.name);
      if (hasAllWords(name, wanted)) {
        byFit.at(name == wanted ? 0 : name.starts_with(wanted) ? 1 : 2).push_back(&entry);
      } else if (hasAllWords(searchedTextOf(entry), wanted)) {
        byFit.back().push_back(&entry);
      }
    }
  }
  std::vector<const LibraryEntry*> found;
  for (const auto& entries : byFit) found.insert(found.end(), entries.begin(), entries.end());
  return found;
}

}  // namespace vklife
