#include "sim/formats/detection.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "sim/base/character_set.hpp"
#include "sim/base/option_name.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/apgcode.hpp"
#include "sim/formats/limits.hpp"
#include "sim/formats/plaintext.hpp"
#include "sim/formats/rle.hpp"

namespace vklife {
namespace {

// This many bytes are examined, from the first line that is not a comment.
constexpr std::size_t kSampleSize = 4096;
// If the start of the text fits no format, this many bytes are searched for an RLE header.
constexpr std::size_t kLongestProse = 1 << 20;

bool isComment(std::string_view line) {
  return line.empty() || line.front() == '#' || line.front() == '!' || isCodeFence(line);
}

// What the leading comments reveal about the format, and a sample of the text after them.
struct FileHead {
  std::optional<Format> declared;
  bool hasLifeTags = false;
  bool hasPlaintextComments = false;
  bool hasPosition = false;
  std::string_view sample;
  std::uint64_t sampleLine = 1;
};

std::optional<Format> declaredBy(std::string_view line) {
  if (takePrefix(line, "#MCell")) return Format::MCell;
  if (takePrefix(line, "#Life") && takePrefix(line, "1.0")) {
    return takePrefix(line, "6") ? Format::Life106 : Format::Life105;
  }
  return std::nullopt;
}

FileHead scanHead(std::string_view text) {
  FileHead head;
  for (std::string_view rest = text; !rest.empty(); ++head.sampleLine) {
    const std::string_view line = trimmed(takeLine(rest));
    if (!isComment(line)) {
      head.sample = text.substr(static_cast<std::size_t>(line.data() - text.data()), kSampleSize);
      break;
    }
    if (line.empty()) continue;
    if (!head.declared) head.declared = declaredBy(line);
    // Every line of an MCell file starts with #, so the scan stops at its first line of cells.
    if (head.declared == Format::MCell && lowercase(line.substr(0, 3)) == "#l ") break;
    std::string_view words = line;
    const std::string tag = lowercase(takeWord(words));
    head.hasLifeTags = head.hasLifeTags || tag == "#p" || tag == "#r";
    head.hasPosition = head.hasPosition || tag == "#cxrle";
    head.hasPlaintextComments = head.hasPlaintextComments || line.starts_with('!');
  }
  return head;
}

FileHead peekHead(TextInput& input) {
  for (std::size_t wanted = 4 * kSampleSize;; wanted *= 2) {
    const std::string_view text = input.peek(wanted);
    const FileHead head = scanHead(text);
    const bool enough =
        head.sample.size() == kSampleSize || (head.declared == Format::MCell && head.sample.empty());
    if (enough || text.size() < wanted || wanted > kMaxCommentBytes) return head;
  }
}

template <typename Predicate>
bool anyLine(std::string_view text, Predicate holds) {
  while (!text.empty()) {
    if (const std::string_view line = trimmed(takeLine(text)); !isComment(line) && holds(line)) return true;
  }
  return false;
}

bool isPicture(std::string_view line) { return consistsOf(line, ".Oo* \t"); }

bool isCoordinates(std::string_view line) {
  return consistsOf(line, "0123456789+-,; \t") && line.find_first_of(",; \t") != std::string_view::npos;
}

// Only text before any "!" counts. Capitals alone are more likely a title than cells.
bool isRleCells(std::string_view line) {
  static constexpr CharacterSet kTwoStateCharacters("0123456789bo$. \t");
  const std::string_view cells = line.substr(0, std::min(line.find('!'), line.find('#')));
  return kTwoStateCharacters.containsAllOf(cells) ||
         (consistsOf(cells, "0123456789bo$. \tABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxyz") &&
          cells.find_first_of("$.0123456789") != std::string_view::npos &&
          cells.find(' ') == std::string_view::npos);
}

// "ooo" is a row of plaintext or the start of RLE; the lines after it tell which.
bool continuesAsRle(std::string_view sample) {
  return anyLine(sample, [](std::string_view line) {
    return isRleCells(line) && line.find_first_of("0123456789b$") < line.find('!');
  });
}

void rejectKnownNonPatterns(const FileHead& head, std::string_view line) {
  if (line.starts_with('<')) {
    throw LineError(head.sampleLine, "this is a web page or other markup, not a pattern; save the raw file");
  }
  if (line.starts_with("@RULE")) {
    throw LineError(head.sampleLine, "this is a rule, not a pattern; name it with " + optionName("rule") +
                                         " and its folder with " + optionName("rule-dir") +
                                         ", or drop it on the window");
  }
  if (head.sample.find('\0') != std::string_view::npos) {
    throw LineError(head.sampleLine,
                    "this is binary data, or UTF-16 with no byte order mark; it is not a pattern");
  }
}

}  // namespace

Detected detectFormat(TextInput& input) {
  const FileHead head = peekHead(input);
  std::string_view rest = head.sample;
  const std::string_view first = trimmed(takeLine(rest));
  if (std::string_view line = first; takePrefix(line, "[M2]")) return {Format::Macrocell};
  // Some programs put "#Life 1.05" above RLE, and some use plaintext's comments there.
  if (isRleHeader(first))
    return {Format::Rle, head.hasPlaintextComments ? RlePreamble::Lines : RlePreamble::None};
  if (head.declared) return {*head.declared};
  if (first.empty()) {
    // If the comments are longer than the look-ahead, their style decides the format.
    if (input.peek(0).size() > kMaxCommentBytes)
      return {head.hasPlaintextComments ? Format::Plaintext : Format::Rle};
    throw LineError(std::max<std::uint64_t>(head.sampleLine - 1, 1), "the file holds no pattern");
  }
  if (isDblifeOrigin(first)) return {Format::Plaintext};
  const bool headerFollows = anyLine(rest, isRleHeader);
  if (isApgcode(first) && !headerFollows) return {Format::Apgcode};
  if (isPicture(first) && (head.hasPlaintextComments || (!head.hasPosition && !continuesAsRle(rest)))) {
    return {head.hasLifeTags && !head.hasPlaintextComments ? Format::Life105 : Format::Plaintext};
  }
  if (isCoordinates(first) && !headerFollows) return {Format::Life106};
  // Above a header, a line such as "P30!" is a title.
  const bool title = headerFollows && first.find_first_of("bo$") == std::string_view::npos;
  if (isRleCells(first) && first.find_first_of("$!") != std::string_view::npos &&
      !head.hasPlaintextComments && !title)
    return {Format::Rle};
  if (!first.starts_with('<') && headerFollows) return {Format::Rle, RlePreamble::Lines};
  if (head.hasPlaintextComments) return {Format::Plaintext};
  if (isRleCells(first) || head.hasPosition) return {Format::Rle};
  rejectKnownNonPatterns(head, first);
  // Looking further ahead invalidates every string_view.
  const std::string quoted = inQuotes(first);
  if (anyLine(input.peek(kLongestProse), isRleHeader)) return {Format::Rle, RlePreamble::Lines};
  if (anyLine(input.peek(kLongestProse),
              [](std::string_view line) { return findRleHeader(line).has_value(); }))
    return {Format::Rle, RlePreamble::LinesAndWords};
  throw LineError(head.sampleLine, fmt::format("expected a pattern in place of {}", quoted));
}

}  // namespace vklife
