#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/census/outcome.hpp"
#include "sim/rules/rule.hpp"
#include "sim/search/soup_ranges.hpp"
#include "sim/search/soup_source.hpp"

namespace vklife {

// How often an object was found, and in which soups.
struct Sightings {
  static constexpr std::size_t kMaxSamples = 10;

  // Beside the samples, a search of collisions keeps `cleanest`, and one of the user's patterns
  // `occurrences`.
  enum class Detail : std::uint8_t { None, Cleanest, Occurrences };

  struct Cleanest {
    // The collision leaves this many other objects, counting those that fly away.
    std::uint64_t leftovers = 0;
    std::uint64_t soup = 0;

    friend auto operator<=>(const Cleanest&, const Cleanest&) = default;
  };
  struct Occurrence {
    std::uint64_t soup = 0;
    std::uint64_t count = 0;

    friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
  };

  std::uint64_t count = 0;
  // These are the lowest numbers of the soups that gave it, in order.
  std::vector<std::uint64_t> samples{};
  std::optional<Cleanest> cleanest{};
  // These are all the patterns that gave the object, in order.
  std::vector<Occurrence> occurrences{};

  // Returns the cleanest soup if that is known, and otherwise the first. There must be a sample.
  std::uint64_t bestSample() const { return cleanest ? cleanest->soup : samples.front(); }
  void add(std::uint64_t soup, std::uint64_t times = 1);
  void add(const Sightings& more);
  // Adds a soup that left the object so many times, among that many objects in all. Occurrences must come in
  // order.
  void record(std::uint64_t soup, std::uint64_t times, std::uint64_t objectsInSoup, Detail detail);

  friend bool operator==(const Sightings&, const Sightings&) = default;
};

Sightings::Detail detailOf(const SoupSource& source);

// The keys are apgcodes.
using Finds = std::map<std::string, Sightings>;

// A collision that leaves nothing is recorded under this code. It is not an object, and has no row.
constexpr const char* kNothingLeft = "xs0_0";

// The apgcodes that one soup leaves, each with a count. A code may be listed more than once.
using SoupObjects = std::vector<std::pair<std::string, std::uint64_t>>;

// Adds one soup's objects, with the details that are kept for its kind of source. Soups must come in order.
void recordSoup(Finds& finds, const SoupSource& source, std::uint64_t soup, const SoupObjects& objects);

// A haul, as apgsearch calls it, is the combined census of a set of soups from one source.
struct Haul {
  // No search comes near this limit, which keeps the sum of two counts from overflowing.
  static constexpr std::uint64_t kMaxObjects = 1'000'000'000'000'000'000;

  struct Row {
    std::string apgcode;
    // This is empty if the object has no name.
    std::string name;
    Sightings sightings;
  };

  struct Difference {
    SourceProperty own;
    std::string other;
  };

  Rule rule;
  SoupSource source;
  SoupRanges soups{};
  // This is the wall time that was spent on them, summed over all runs.
  double seconds = 0;
  Finds objects{};
  // This subset of the soups was counted by vklife 0.2.0, which ended a soup during a long stretch of
  // constant population, even if a glider had yet to hit something.
  SoupRanges earlyStopSoups{};

  std::uint64_t objectCount() const;
  std::size_t kindCount() const { return objects.size() - objects.count(kNothingLeft); }
  // The most common object comes first. Ties are in the order of their codes.
  std::vector<Row> rows() const;
  // Returns the first way in which the rules or the sources differ.
  std::optional<Difference> differenceFrom(const Haul& other) const;
  // Throws InputError if there is such a difference.
  void requireSameSearch(const Haul& other) const;
  // Throws InputError, and changes nothing, if the searches differ, their soups overlap, or they have too
  // many objects.
  void merge(const Haul& other);
  // Returns what has been added since this haul was `earlier`, for merging into another that has the earlier
  // soups. Its rows have fewer samples where the earlier soups had already filled the list.
  Haul since(const Haul& earlier) const;
};

// For a search of the user's patterns, this calls `visit` with each pattern's number and the objects that it
// left, in the order of the rows.
void forEachResult(const SoupRanges& patterns, std::span<const Haul::Row> rows,
                   const std::function<void(std::uint64_t, std::span<const ObjectCount>)>& visit);

std::uint64_t objectCountOf(const Finds& finds);
// Returns the sum of two counts of objects. Throws InputError if it is more than a haul can hold.
std::uint64_t checkedObjectSum(std::uint64_t a, std::uint64_t b);

}  // namespace vklife
