#pragma once

#include <string>
#include <string_view>

#include "sim/base/count.hpp"

// Quantities, as messages and tables show them.
namespace vklife {

// Returns text such as "1 cell" or "2 cells".
std::string counted(const Count& count, std::string_view noun);

// Returns text such as "1,234,567".
std::string grouped(const Count& number);
// Works like grouped(), but a number of more digits than this becomes text such as "1.23456e78".
std::string abridged(const Count& number, std::size_t mostDigits = 24);

// These return text such as "1.90 G", "87.0 µs" and "512 MiB".
std::string describeCount(double count);
std::string describeSeconds(double seconds);
std::string describeBytes(double bytes);

// Returns text such as "about 3 min left" for work that has done this share in this time, or nothing if it is
// too early to say.
std::string describeTimeLeft(double share, double seconds);

}  // namespace vklife
