#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/rules/rule.hpp"
#include "sim/search/soup_ranges.hpp"
#include "sim/search/soups.hpp"

namespace vklife {

// How often an object was found.
struct Sightings {
  static constexpr std::size_t kMostSamples = 10;

  std::uint64_t count = 0;
  // These are the lowest numbers of the soups that gave it, in order.
  std::vector<std::uint64_t> samples;

  void add(std::uint64_t soup, std::uint64_t times = 1);
  void add(const Sightings& more);

  friend bool operator==(const Sightings&, const Sightings&) = default;
};

// The keys are apgcodes.
using Finds = std::map<std::string, Sightings>;

// The census of some soups of one root.
struct Haul {
  struct Row {
    std::string apgcode;
    // This is empty if the object has no name.
    std::string name;
    Sightings sightings;
  };

  Rule rule;
  Symmetry symmetry;
  std::string root;
  SoupRanges soups{};
  // This is the wall time that was spent on them, summed over all runs.
  double seconds = 0;
  Finds objects{};

  std::uint64_t objectCount() const;
  // The commonest comes first, and equals are in the order of their codes.
  std::vector<Row> rows() const;
  // Throws InputError, and changes nothing, if the rules, symmetries or roots differ or the soups overlap.
  void merge(const Haul& other);
};

}  // namespace vklife
