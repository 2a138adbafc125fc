#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sim/census/cycle.hpp"
#include "sim/space/orientation.hpp"

namespace vklife {

// Returns the orientations in which a pattern runs as it did before it was turned. An isotropic rule has all
// eight.
std::vector<Orientation> symmetriesOf(const BlockTable& table);

// The phase and orientation in which a cycle has the shortest code, and of those the first in ASCII.
struct CanonicalForm {
  // This is empty if every phase is too large.
  std::string body;
  std::size_t phase = 0;
  Orientation orientation;
};

CanonicalForm canonicalFormOf(const Cycle& cycle, std::span<const Orientation> symmetries);

// Returns a code such as "xq4_153", or "ov_p30" for an object that is too large to be spelled.
std::string apgcodeOf(const Cycle& cycle, const CanonicalForm& form);

inline Point turned(Point cell, const Orientation& orientation) {
  return orientation.appliedTo(Rect::ofCell(cell)).corner();
}

}  // namespace vklife
