#include "sim/space/speed.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/format.h>

namespace vklife {

std::string describeSpeed(Point shift, std::uint64_t period) {
  const auto across = static_cast<std::uint64_t>(std::abs(shift.x));
  const auto down = static_cast<std::uint64_t>(std::abs(shift.y));
  const std::uint64_t common = std::gcd(std::gcd(across, down), period);
  const std::uint64_t longer = std::max(across, down) / common;
  const std::uint64_t shorter = std::min(across, down) / common;
  const std::string light = period == common ? "c" : fmt::format("c/{}", period / common);
  if (shorter != 0 && shorter != longer) return fmt::format("({},{}){} oblique", longer, shorter, light);
  return fmt::format("{}{} {}", longer == 1 ? "" : std::to_string(longer), light,
                     shorter == 0 ? "orthogonal" : "diagonal");
}

}  // namespace vklife
