#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/rules/rule.hpp"
#include "sim/space/pattern.hpp"
#include "sim/space/topology.hpp"

namespace vklife {

constexpr std::int64_t kLastGeneration = 1'000'000'000'000'000'000;

// What people wrote about a pattern is kept as valid UTF-8, with no line ends.
struct Metadata {
  std::string name;
  std::string author;
  std::vector<std::string> comments;

  friend bool operator==(const Metadata&, const Metadata&) = default;
};

// Everything that a pattern file holds.
struct Document {
  Pattern pattern;
  Rule rule;
  Topology topology;
  std::uint64_t generation = 0;
  Metadata metadata;
};

}  // namespace vklife
