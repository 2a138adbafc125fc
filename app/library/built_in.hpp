#pragma once

#include <vector>

#include "app/library/shelf.hpp"

namespace vklife {

// Returns a shelf for each category of assets/patterns, with its patterns in order of name.
std::vector<Shelf> builtInShelves();

}  // namespace vklife
