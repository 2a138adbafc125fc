#pragma once

#include <cstdint>
#include <string>

#include "sim/base/count.hpp"
#include "sim/space/geometry.hpp"

namespace vklife {

// What a universe settles into.
struct Identity {
  enum class Kind : std::uint8_t { Empty, StillLife, Oscillator, Spaceship, Unknown };

  Kind kind = Kind::Unknown;
  // This is the least period: 1 for Empty, and 0 for Unknown.
  std::uint64_t period = 0;
  // The cells move this far per period.
  Point shift{};
  // The cycle begins at this generation.
  Count since{};

  friend bool operator==(const Identity&, const Identity&) = default;
};

// The name is for scripts, such as "still life".
const char* nameOf(Identity::Kind kind);

// The description is for people, such as "Spaceship: c/4 diagonal, period 4".
std::string describe(const Identity& identity);

}  // namespace vklife
