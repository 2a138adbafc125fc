#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/rule_spellings.hpp"

namespace vklife {

// Each generation is drawn one row below the last, so a cell is born by the three above it, and never dies.
Rule parseWolframRule(std::string_view text) {
  const std::int64_t number = takeInteger(text, 254, "the rule's number").value_or(1);
  if (number % 2 != 0)
    throw InputError("Wolfram's rules must be even, since an odd one fills all of empty space");
  BlockTable table;
  for (unsigned block = 0; block < table.size(); ++block)
    table[block] = (block & kCenterBit) != 0 || (number >> (block >> 6) & 1) != 0;
  return {fmt::format("W{}", number), table, 2};
}

}  // namespace vklife
