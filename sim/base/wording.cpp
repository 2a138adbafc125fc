#include "sim/base/wording.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace vklife {
namespace {

// Gives three significant digits, in the largest unit that fits. Each unit is 1000 times the last.
template <std::size_t Count>
std::string scaled(double value, const std::array<const char*, Count>& units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < Count; ++unit) value /= 1000;
  const int decimals = value >= 99.95 || value == 0 ? 0 : (value >= 9.995 ? 1 : 2);
  return fmt::format("{:.{}f}{}", value, decimals, units[unit]);
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describeCount(double count) { return scaled(count, std::array{"", " k", " M", " G", " T"}); }

std::string describeSeconds(double seconds) {
  return scaled(seconds * 1e9, std::array{" ns", " µs", " ms", " s"});
}

std::string describeBytes(double bytes) {
  constexpr std::array kUnits{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < kUnits.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 10 ? 1 : 0, kUnits[unit]);
}

}  // namespace vklife
