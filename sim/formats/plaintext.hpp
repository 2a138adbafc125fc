#pragma once

#include "sim/formats/draft.hpp"
#include "sim/formats/text_input.hpp"
#include "sim/formats/text_output.hpp"

namespace vklife {

// Whether the line is one such as "2k5h@!", with which dblife moves its origin.
bool isDblifeOrigin(std::string_view line);

// Reads dblife too.
Pattern readPlaintext(TextInput& input, Draft& draft);
Notices writePlaintext(TextOutput& output, const Document& document);

}  // namespace vklife
