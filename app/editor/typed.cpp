#include "app/editor/typed.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace vklife {

std::optional<Count> typedGeneration(std::string_view text, const Count& present) {
  std::string digits = withoutBlanks(text);
  std::erase(digits, ',');
  const bool forward = digits.starts_with('+');
  const bool back = digits.starts_with('-');
  std::optional<Count> number = Count::parse(digits.erase(0, forward || back ? 1 : 0));
  if (!number) return std::nullopt;
  if (back) return present - std::min(present, *number);
  if (forward) *number += present;
  return *number <= Count::largestWritten() ? number : std::nullopt;
}

std::vector<std::string> typedLines(std::string_view text) {
  std::vector<std::string> lines;
  while (!trimmed(text).empty()) {
    const std::string_view line = takeLine(text);
    lines.push_back(printable(line.substr(0, line.find_last_not_of('\r') + 1)));
  }
  return lines;
}

}  // namespace vklife
