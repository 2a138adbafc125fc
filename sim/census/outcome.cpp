#include "sim/census/outcome.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/wording.hpp"

namespace vklife {
namespace {

// Names such as "loaf" and "boat with long tail" have no regular plural, so none is attempted.
std::string describeObjectCount(const ObjectCount& objects) {
  return withCommas(objects.count) + " x " + (objects.name.empty() ? objects.apgcode : objects.name);
}

}  // namespace

std::string compassPointOf(Point shift) {
  const auto along = [](std::int64_t distance, const char* less, const char* more) {
    if (distance == 0) return "";
    return distance < 0 ? less : more;
  };
  return std::string(along(shift.y, "north", "south")) + along(shift.x, "west", "east");
}

std::string describeCounts(std::span<const ObjectCount> counts) {
  if (counts.empty()) return "nothing";
  std::string text = describeObjectCount(counts.front());
  for (const ObjectCount& objects : counts.subspan(1)) text.append(", ").append(describeObjectCount(objects));
  return text;
}

std::string describeOutputs(const Emission& emission) {
  std::vector<std::string> parts;
  for (const Emission::Output& output : emission.outputs) {
    std::string& text = parts.emplace_back(describeObjectCount(output.objects));
    if (output.shift == Point{}) continue;
    text += " going " + compassPointOf(output.shift);
    if (output.streamPeriod != emission.period)
      text += fmt::format(" (stream period {})", output.streamPeriod);
  }
  return parts.empty() ? "unknown (no objects were identified)" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace vklife
