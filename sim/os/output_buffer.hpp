#pragma once

#include <functional>
#include <iosfwd>
#include <string_view>

namespace vklife {

// Gives `write` a stream whose bytes go to `put` in large pieces. Unlike std::ofstream, the stream passes on
// what `put` throws, which says why a write failed.
void writeBuffered(const std::function<void(std::ostream&)>& write,
                   const std::function<void(std::string_view)>& put);

}  // namespace vklife
