#pragma once

#include <string>
#include <string_view>

namespace vklife {

// Converts UTF-16 in the machine's byte order. Half of a surrogate pair becomes U+FFFD.
std::string utf8Of(std::u16string_view text);

}  // namespace vklife
