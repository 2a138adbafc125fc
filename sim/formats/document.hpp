#pragma once

#include <string>
#include <vector>

#include "sim/rules/rule.hpp"
#include "sim/space/topology.hpp"
#include "sim/tree/cells.hpp"

namespace vklife {

// What people wrote about a pattern is kept as valid UTF-8, with no line ends.
struct Metadata {
  std::string name;
  std::string author;
  std::vector<std::string> comments;

  friend bool operator==(const Metadata&, const Metadata&) = default;
};

// Everything that a pattern file holds.
struct Document {
  Cells cells;
  Rule rule;
  Topology topology;
  Count generation;
  Metadata metadata;
};

}  // namespace vklife
