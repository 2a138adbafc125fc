#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/space/geometry.hpp"

namespace vklife {

// The published figures of a built-in pattern, which the tests check against its cells. 0 is "not stated".
struct Facts {
  // The least. Of a gun or puffer, that of its engine.
  std::int64_t period = 0;
  // In each period, whichever way it faces: x >= y >= 0.
  Point moves;
  // A gun makes this many in each period.
  std::int64_t gliders = 0;
  // A puffer leaves one.
  bool trail = false;
  // The generation from which the population repeats.
  std::int64_t lifespan = 0;
  // The generation that `population` and `copies` speak of, if it is not the lifespan.
  std::int64_t at = 0;
  std::optional<std::int64_t> population;
  // Of the whole pattern, with nothing else.
  std::int64_t copies = 0;
};

// From text such as "period=4 moves=1,1". Throws InputError unless it makes one whole claim.
Facts parseFacts(std::string_view text);

// Such as "Period 4, c/4 diagonal".
std::string inWords(const Facts& facts);

}  // namespace vklife
