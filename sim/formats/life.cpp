#include "sim/formats/life.hpp"

#include <fmt/format.h>

#include "sim/formats/plaintext.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

Point parsePoint(std::string_view text) {
  std::string_view rest = text;
  const auto x = takeInteger(rest, kCoordinateLimit, "the coordinate");
  const bool separated = !rest.empty() && consistsOf(rest.substr(0, 1), ",; \t");
  if (!takePrefix(rest, ",")) takePrefix(rest, ";");
  const auto y = takeInteger(rest, kCoordinateLimit, "the coordinate");
  if (!x || !y || !separated || !trimmed(rest).empty()) {
    throw InputError(
        fmt::format("expected two whole numbers, x and y, in place of {}", inQuotes(trimmed(text))));
  }
  return {*x, *y};
}

// Whether the line has this tag, and is not a comment such as "#Rabbits".
bool takeTag(std::string_view& line, std::string_view tag) {
  std::string_view rest = line;
  if (!takePrefix(rest, tag)) return false;
  if (rest.size() > 1 && isLetter(rest[0]) && isLetter(rest[1])) return false;
  line = rest;
  return true;
}

void readHashLine(std::string_view line, Draft& draft, Point& nextRow) {
  if (takeTag(line, "#P")) {
    nextRow = trimmed(line).empty() ? Point{} : parsePoint(line);
  } else if (takeTag(line, "#R") || takeTag(line, "#Rule")) {
    if (!trimmed(line).empty()) draft.setRule(line);
  } else if (takeTag(line, "#D")) {
    draft.addLabeledComment(line);
  } else if (lowercase(trimmed(line)) == "#n") {
    draft.setRule("Life");
  } else if (std::string_view rest = line; !takePrefix(rest, "#Life") || !takePrefix(rest, "1.0")) {
    draft.addHashLine(line);
  }
}

}  // namespace

Pattern readLife(TextInput& input, Draft& draft) {
  PatternBuilder cells(input);
  PictureReader picture(input, cells);
  Point nextRow;
  for (std::uint64_t lineStart = 0; const std::optional<char> first = input.skipIndent();
       lineStart = input.bytesRead()) {
    if (*first == '\n') {
      input.skip(1);
    } else if (*first == '#') {
      readHashLine(input.readLine(), draft, nextRow);
    } else if (*first == '.' || *first == '*' || toLower(*first) == 'o') {
      picture.readRow(nextRow, input.bytesRead() - lineStart);
      ++nextRow.y;
    } else {
      cells.add({parsePoint(input.readLine()), 1, 1});
    }
  }
  picture.requireUnambiguous();
  return cells.take();
}

Notices writeLife106(TextOutput& output, const Document& document) {
  requireTwoStates(document.pattern, "Life 1.06");
  Notices notices;
  output.putLine("#Life 1.06");
  output.putMetadata(document.metadata, {"#D Name: ", "#D Author: ", "#D "});
  if (document.rule != Rule() || !document.topology.unbounded()) {
    output.putLine(fmt::format("#R {}{}", document.rule.name(), document.topology.suffix()));
    notices.emplace_back(
        "Life 1.06 has no place for a rule; Golly reads the #R line, but other programs may not.");
  }
  if (document.generation != 0) {
    notices.push_back(fmt::format("Life 1.06 cannot hold the generation {}; RLE can.", document.generation));
  }
  document.pattern.forEachRun([&](const Run& run) {
    const std::string y = fmt::format(" {}\n", run.start.y);
    for (std::int64_t x = run.start.x; x < run.start.x + run.length; ++x) {
      output.put(fmt::format_int(x).c_str());
      output.put(y);
    }
  });
  return notices;
}

}  // namespace vklife
