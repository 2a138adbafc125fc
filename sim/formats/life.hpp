#pragma once

#include "sim/formats/document_builder.hpp"
#include "sim/formats/text_input.hpp"
#include "sim/formats/text_output.hpp"

namespace vklife {

// Life 1.05 (blocks of rows) and Life 1.06 (a cell a line). Real files mix the two, so one reader takes both.
Pattern readLife(TextInput& input, DocumentBuilder& builder);

Notices writeLife106(TextOutput& output, const Document& document);

}  // namespace vklife
