#pragma once

#include <string_view>

#include "sim/formats/document_builder.hpp"
#include "sim/formats/text_input.hpp"

namespace vklife {

// An apgcode starts as "xq4_153" does.
bool isApgcode(std::string_view line);

Pattern readApgcode(TextInput& input, DocumentBuilder& builder);

}  // namespace vklife
