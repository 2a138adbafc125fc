#pragma once

#include <cstdint>
#include <string>

#include "sim/space/geometry.hpp"

namespace vklife {

// Writes a ship's speed as the literature does: in lowest terms, and with no regard to the heading.
std::string describeSpeed(Point shift, std::uint64_t period);

}  // namespace vklife
