#pragma once

#include "sim/formats/files.hpp"
#include "sim/formats/text_input.hpp"

namespace vklife {

struct Detected {
  Format format = Format::Rle;
  // Titled RLE has lines of prose above its header, as when it is copied from a post.
  bool titled = false;
};

// Looks ahead without reading. Throws InputError if the text is no pattern.
Detected detectFormat(TextInput& input);

}  // namespace vklife
