#pragma once

#include <string>

#include "sim/census/census.hpp"
#include "sim/search/haul.hpp"

// These lay out a census for people: its totals, and a table with a row for each kind of object.
namespace vklife {

std::string linesOf(const Census& census);
// The totals come last, so that they stay on the screen with the rarest objects.
std::string linesOf(const Haul& haul);

// Returns text such as "0 to 9,999".
std::string describe(SoupRange range);

}  // namespace vklife
