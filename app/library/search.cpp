#include "app/library/search.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

std::string searchedTextOf(const LibraryEntry& entry) {
  return caseFolded(fmt::format(
      "{} {} {} {} {} {} {}", entry.name, entry.file ? textOf(entry.file->filename()) : "", entry.category,
      entry.discoverer, entry.rule, entry.facts ? describeFacts(*entry.facts) : "", entry.description));
}

}  // namespace

bool hasAllWords(std::string_view text, std::string_view query) {
  for (std::string_view word = takeWord(query); !word.empty(); word = takeWord(query)) {
    if (text.find(word) == std::string_view::npos) return false;
  }
  return true;
}

std::vector<const LibraryEntry*> searchSections(std::span<const LibrarySection> sections,
                                                std::string_view query) {
  RankedSearch<LibraryEntry> search(caseFolded(trimmed(query)));
  for (const LibrarySection& section : sections) {
    for (const LibraryEntry& entry : section.entries)
      search.consider(entry, caseFolded(entry.name), [&] { return searchedTextOf(entry); });
  }
  return search.found();
}

}  // namespace vklife
