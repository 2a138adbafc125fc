#include "sim/lab/line_diff.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace vklife {

std::vector<DiffLine> diffLines(std::string_view before, std::string_view after) {
  const auto linesOf = [](std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) lines.push_back(withoutTrailingBlanks(takeLine(text)));
    return lines;
  };
  const std::vector<std::string_view> a = linesOf(before);
  const std::vector<std::string_view> b = linesOf(after);
  // common[i][j] is the length of the longest common subsequence of the lines from a[i] and b[j] on.
  std::vector common(a.size() + 1, std::vector<std::uint32_t>(b.size() + 1));
  for (std::size_t i = a.size(); i-- > 0;) {
    for (std::size_t j = b.size(); j-- > 0;)
      common[i][j] = a[i] == b[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
  }

  using enum DiffLine::Change;
  std::vector<DiffLine> lines;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      lines.push_back({Kept, b[j++]});
      ++i;
    } else if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
      lines.push_back({Removed, a[i++]});
    } else {
      lines.push_back({Added, b[j++]});
    }
  }
  return lines;
}

}  // namespace vklife
