#pragma once

#include "sim/formats/draft.hpp"
#include "sim/formats/text_input.hpp"

namespace vklife {

Pattern readMCell(TextInput& input, Draft& draft);

}  // namespace vklife
