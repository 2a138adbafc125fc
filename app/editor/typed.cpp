#include "app/editor/typed.hpp"

#include <algorithm>
#include <charconv>

#include "sim/base/text.hpp"
#include "sim/formats/document.hpp"

namespace vklife {

std::optional<std::uint64_t> typedGeneration(std::string_view text, std::uint64_t present) {
  constexpr auto kLast = static_cast<std::uint64_t>(kLastGeneration);
  std::string digits = lowercase(withoutBlanks(text));
  std::erase(digits, ',');
  const bool forward = digits.starts_with('+');
  const bool back = digits.starts_with('-');
  const char* end = digits.data() + digits.size();
  std::uint64_t number = 0;
  std::from_chars_result read = std::from_chars(digits.data() + (forward || back ? 1 : 0), end, number);
  std::uint8_t zeros = 0;
  if (read.ec == std::errc() && *read.ptr == 'e') read = std::from_chars(read.ptr + 1, end, zeros);
  if (read.ec != std::errc() || read.ptr != end) return std::nullopt;
  for (; zeros > 0 && number <= kLast; --zeros) number *= 10;
  if (number > kLast) return std::nullopt;
  if (back) return present - std::min(present, number);
  if (forward) number += present;
  return number <= kLast ? std::optional(number) : std::nullopt;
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
