#pragma once

#include <string_view>

#include "sim/formats/document_builder.hpp"
#include "sim/formats/text_input.hpp"
#include "sim/formats/text_output.hpp"

namespace vklife {

// A header starts as "x = 3, y = 3" does.
bool isRleHeader(std::string_view line);

// With `titled`, whatever stands above the header is taken as comments.
Pattern readRle(TextInput& input, DocumentBuilder& builder, bool titled = false);

Notices writeRle(TextOutput& output, const Document& document);

}  // namespace vklife
