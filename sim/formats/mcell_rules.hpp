#pragma once

#include <string>
#include <string_view>

namespace vklife {

// The rule of one of MCell's games, in a notation that parseRule reads. Throws InputError.
std::string notationOfMCellRule(std::string_view game, std::string_view rule);

}  // namespace vklife
