#pragma once

#include <string>
#include <string_view>

namespace vklife {

// Translates the rule of one of MCell's games for parseRule or, if no notation can express it, into the text
// of a .rule file. Throws InputError.
std::string notationOfMCellRule(std::string_view game, std::string_view rule);

}  // namespace vklife
