#pragma once

#include <iosfwd>
#include <memory>

#include "sim/formats/byte_source.hpp"

namespace vklife {

// The text in a stream, however it was saved: unpacked, out of UTF-16, with \n for every line end, and
// without the invisible characters that come with text copied from a web page. Throws InputError.
std::unique_ptr<ByteSource> decodeText(std::istream& stream);

}  // namespace vklife
