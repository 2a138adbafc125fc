#pragma once

#include <string_view>

// Hensel's letters, which tell apart the ways that a count of neighbours can be arranged.
namespace vklife {

// The letters of a count from 0 to 8, in alphabetical order. 0 and 8 have none.
std::string_view henselLetters(int count);

// Where in henselLetters the letter of this 3x3 block's neighbours is; 0 for counts with none.
int henselIndex(unsigned block);

}  // namespace vklife
