#pragma once

#include <string_view>

// Hensel notation for isotropic rules: each letter names one arrangement of a given number of neighbours, as
// in B2-a/S12.
namespace vklife {

// The letters are in alphabetical order. The count runs from 0 to 8, and 0 and 8 have no letters.
std::string_view henselLetters(int count);

// Returns a mask with a bit for each of those letters, or just bit 0 for a count with no letters.
unsigned allArrangements(int count);

// Returns the index into henselLetters for this 3x3 block's neighbours, or 0 for a count with no letters.
int henselIndex(unsigned block);

}  // namespace vklife
