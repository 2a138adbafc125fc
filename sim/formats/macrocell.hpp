#pragma once

#include "sim/formats/document_builder.hpp"
#include "sim/formats/text_input.hpp"
#include "sim/formats/text_output.hpp"

namespace vklife {

// A macrocell is a quadtree whose equal nodes are written once. A node of level n is 2^n cells square.
constexpr int kMacrocellLeafLevel = 3;

// The cells stay a tree, so their number does not matter.
Cells readMacrocell(TextInput& input, DocumentBuilder& builder);
Notices writeMacrocell(TextOutput& output, const Document& document);

}  // namespace vklife
