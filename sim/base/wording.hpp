#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Quantities, as messages and tables show them.
namespace vklife {

// Returns text such as "1 cell" or "2 cells".
std::string counted(std::uint64_t count, std::string_view noun);

// These return text such as "1.90 G", "87.0 µs" and "512 MiB".
std::string describeCount(double count);
std::string describeSeconds(double seconds);
std::string describeBytes(double bytes);

}  // namespace vklife
