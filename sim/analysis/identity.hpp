#pragma once

#include <cstdint>
#include <string>

#include "sim/space/geometry.hpp"

namespace vklife {

// What a universe settles into.
struct Identity {
  enum class Kind : std::uint8_t { Empty, StillLife, Oscillator, Spaceship, Unknown };

  Kind kind = Kind::Unknown;
  // The least. It is 1 for Empty, and 0 for Unknown.
  std::uint64_t period = 0;
  // How far the cells move in a period.
  Point shift{};
  // The first generation of the cycle.
  std::uint64_t since = 0;

  friend bool operator==(const Identity&, const Identity&) = default;
};

// For scripts, such as "still life".
const char* nameOf(Identity::Kind kind);

// For people, such as "Spaceship: c/4 diagonal, period 4".
std::string describe(const Identity& identity);

}  // namespace vklife
