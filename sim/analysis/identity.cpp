#include "sim/analysis/identity.hpp"

#include <array>

#include <fmt/format.h>

#include "sim/base/wording.hpp"
#include "sim/space/speed.hpp"

namespace vklife {
const char* nameOf(Identity::Kind kind) {
  constexpr std::array kNames{"empty", "still life", "oscillator", "spaceship", "unknown"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string describe(const Identity& identity) {
  const std::string from = identity.since > 0 ? fmt::format(", from generation {}", identity.since) : "";
  switch (identity.kind) {
    case Identity::Kind::Empty:
      return "Empty" + from;
    case Identity::Kind::StillLife:
      return "Still life" + from;
    case Identity::Kind::Oscillator:
      return fmt::format("Oscillator: period {}{}", identity.period, from);
    case Identity::Kind::Spaceship:
      return fmt::format("Spaceship: {}, period {}{}", describeSpeed(identity.shift, identity.period),
                         identity.period, from);
    case Identity::Kind::Unknown:
      break;
  }
  return "No repeat found";
}

}  // namespace vklife
