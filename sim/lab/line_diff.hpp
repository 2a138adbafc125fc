#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace vklife {

struct DiffLine {
  enum class Change : std::uint8_t { Kept, Removed, Added };

  Change change;
  // This points into one of the texts.
  std::string_view text;

  friend bool operator==(const DiffLine&, const DiffLine&) = default;
};

// Lists the lines of both texts in order, and keeps as many as possible. It is for texts the size of a
// kernel.
std::vector<DiffLine> diffLines(std::string_view before, std::string_view after);

}  // namespace vklife
