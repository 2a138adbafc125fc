#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/library/library_section.hpp"

namespace vklife {

// Both `text` and `query` must be case-folded already.
bool hasAllWords(std::string_view text, std::string_view query);

// Gathers the entries that have every word of a query, and orders them by how well their names fit it. All
// texts must be case-folded already.
template <typename Entry>
class RankedSearch {
 public:
  explicit RankedSearch(std::string query) : query_(std::move(query)) {}

  // `wholeText` returns all that can be searched of the entry. It is called only if the name does not fit.
  void consider(const Entry& entry, std::string_view name, const auto& wholeText) {
    if (hasAllWords(name, query_)) {
      byRank_.at(name == query_ ? 0 : name.starts_with(query_) ? 1 : 2).push_back(&entry);
    } else if (hasAllWords(wholeText(), query_)) {
      byRank_.back().push_back(&entry);
    }
  }

  std::vector<const Entry*> found() const {
    std::vector<const Entry*> all;
    for (const auto& entries : byRank_) all.insert(all.end(), entries.begin(), entries.end());
    return all;
  }

 private:
  std::string query_;
  std::array<std::vector<const Entry*>, 4> byRank_;
};

// Returns the entries that have every word of the query in their name, category, discoverer, rule, facts or
// description. Those whose name fits best come first.
std::vector<const LibraryEntry*> searchSections(std::span<const LibrarySection> sections,
                                                std::string_view query);

}  // namespace vklife
