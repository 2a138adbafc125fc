#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/space/geometry.hpp"

namespace vklife {

// The published figures of a built-in pattern, which the tests check against its cells. 0 is "not stated".
struct Facts {
  // This is the least period. For a gun or puffer, it is the period of its engine.
  std::int64_t period = 0;
  // This is the displacement per period, normalised so that x >= y >= 0.
  Point moves;
  // A gun emits this many gliders per period.
  std::int64_t gliders = 0;
  // A puffer leaves a trail.
  bool trail = false;
  // The population is periodic from this generation on.
  std::int64_t lifespan = 0;
  // `population` and `copies` refer to this generation if it is stated, and otherwise to the lifespan.
  std::int64_t at = 0;
  std::optional<std::int64_t> population;
  // A replicator becomes this many copies of the whole pattern, and nothing else.
  std::int64_t copies = 0;
};

// Parses text such as "period=4 moves=1,1". Throws InputError unless it makes one whole claim.
Facts parseFacts(std::string_view text);

// Returns text such as "Period 4, c/4 diagonal".
std::string inWords(const Facts& facts);

}  // namespace vklife
