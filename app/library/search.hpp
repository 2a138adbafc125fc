#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/library/shelf.hpp"

namespace vklife {

// Whether every word of `query` is somewhere in `text`. Both are case-folded.
bool hasAllWords(std::string_view text, std::string_view query);

// The entries that have every word of the query in their name, category, discoverer, rule, facts or
// description. Those whose name fits best come first.
std::vector<const LibraryEntry*> searchShelves(std::span<const Shelf> shelves, std::string_view query);

}  // namespace vklife
