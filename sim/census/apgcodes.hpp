#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/census/cycle.hpp"
#include "sim/census/symmetries.hpp"

// An apgcode is Catagolue's name for an object: its kind, its population or period, and its cells in letters
// and digits. object_names.cpp gives common names to some codes.
namespace vklife {

// This is a clause for ObjectInfo::whyNoApgcode.
constexpr const char* kTooLargeForApgcode = "it is too large to be spelled out";

// The phase and orientation in which a cycle has the shortest code, with ties broken by ASCII order.
struct CanonicalForm {
  // This is empty if every phase is too large.
  std::string body;
  std::size_t phase = 0;
  LinearMap orientation;
};

CanonicalForm canonicalFormOf(const Cycle& cycle, std::span<const LinearMap> symmetries);

// Returns a code such as "xq4_153", or "ov_p30" for an object that is too large to be encoded cell by cell.
std::string apgcodeOf(const Cycle& cycle, const CanonicalForm& form);

// The codes of objects that are too large, or do not repeat, do not spell their cells.
inline bool spellsCells(std::string_view apgcode) { return apgcode.starts_with('x'); }

// Returns the cells that an apgcode encodes. Any other text gives no cells, and is not an error.
Shape cellsOfCode(const std::string& apgcode);

// Returns the period that a code such as "xp15_4r4z4r4" or "ov_q96" states, and 1 for a still life. Any other
// text gives 0.
std::uint64_t periodOfCode(std::string_view apgcode);

}  // namespace vklife
