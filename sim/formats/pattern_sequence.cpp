#include "sim/formats/pattern_sequence.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "sim/base/character_set.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/apgcode.hpp"
#include "sim/formats/rle.hpp"
#include "sim/formats/streams/decoding.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

bool hasAnyOf(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != std::string_view::npos;
}

// This looks only as far as the first "!". Capitals alone, or a number at the end, are more likely words.
bool startsWithRleCells(std::string_view line) {
  static constexpr CharacterSet kCellCharacters("0123456789bo.$ \tABCDEFGHIJKLMNOPQRSTUVWX");
  const std::string_view cells = line.substr(0, line.find('!'));
  if (cells.empty() || !kCellCharacters.containsAllOf(cells)) return false;
  const bool hasCounts = hasAnyOf(cells, "0123456789") && hasAnyOf(cells, "boABC");
  if (cells.size() == line.size())
    return hasAnyOf(cells, "$") || (hasCounts && consistsOf(cells, "0123456789bo"));
  return hasAnyOf(cells, "bo$") || (hasCounts && !isDigit(cells.back()));
}

// A row of only stars or dots is more likely a divider.
bool isRowOfPicture(std::string_view line) {
  return consistsOf(line, ".Oo*") && (hasAnyOf(line, "Oo") || (hasAnyOf(line, "*") && hasAnyOf(line, ".")));
}

bool declaresFormat(std::string_view line) {
  return line.starts_with("[M2]") || line.starts_with("#Life 1.0") || line.starts_with("#MCell");
}

// Finds where each pattern starts. Anything else stays with the pattern before it, as notes after "!" do.
class PatternSplitter {
 public:
  using OnText = std::function<void(const std::string& text, std::uint64_t firstLine)>;

  explicit PatternSplitter(OnText onText) : onText_(std::move(onText)) {}

  void addLine(std::string_view line) {
    ++line_;
    // A generator may write a pattern with no cells like this.
    if (justEndedRle_ && trimmed(line) == "!") line = "b!";
    // What follows the "!" of RLE may be another pattern.
    do {
      line = addUpToEndOfRle(line);
      while (line.starts_with('!')) line.remove_prefix(1);
    } while (!trimmed(line).empty());
  }

  void finish() {
    if (!trimmed(text_).empty()) onText_(text_, firstLine_);
  }

 private:
  // This is how much of the present pattern has been read.
  enum class Seen : std::uint8_t { NoCells, Rle, OtherCells, End };

  bool startsAnother(std::string_view line) const {
    if (seen_ == Seen::NoCells) return false;
    if (declaresFormat(line) || isRleHeader(line) || isApgcode(line)) return true;
    // A line of a macrocell can look like the start of RLE, but has no "!".
    if (seen_ == Seen::OtherCells) return startsWithRleCells(line) && (!isDeclared_ || hasAnyOf(line, "!"));
    return seen_ == Seen::End && (startsWithRleCells(line) || isRowOfPicture(line));
  }

  void startAnother() {
    // The comments just above a pattern belong to it, and may give its rule.
    std::string next = text_.substr(endOfContent_);
    text_.resize(endOfContent_);
    finish();
    text_ = std::move(next);
    endOfContent_ = 0;
    firstLine_ = std::min(lastLineOfContent_ + 1, line_);
    seen_ = Seen::NoCells;
    isDeclared_ = false;
  }

  // Returns the rest of the line.
  std::string_view addUpToEndOfRle(std::string_view whole) {
    const std::string_view line = trimmed(whole);
    if (startsAnother(line)) startAnother();
    isDeclared_ = isDeclared_ || declaresFormat(line);
    // MCell's cells are on lines that start with "#L".
    const bool isComment = line.empty() || (line.starts_with('#') && !line.starts_with("#L ")) ||
                           (line.starts_with('!') && seen_ != Seen::Rle);
    if (seen_ == Seen::OtherCells && line.starts_with('!')) seen_ = Seen::End;
    if (seen_ == Seen::NoCells && !isComment) seen_ = kindOfCells(line);
    const std::size_t end = seen_ == Seen::Rle && !isComment ? whole.find('!') : std::string_view::npos;
    if (!line.empty()) justEndedRle_ = end != std::string_view::npos;
    const std::string_view own = end == std::string_view::npos ? whole : whole.substr(0, end + 1);
    text_.append(own) += '\n';
    // An empty row may be the top of the next picture.
    if (!isComment && (seen_ != Seen::End || !consistsOf(line, "."))) {
      endOfContent_ = text_.size();
      lastLineOfContent_ = line_;
    }
    if (end != std::string_view::npos) seen_ = Seen::End;
    return whole.substr(own.size());
  }

  Seen kindOfCells(std::string_view line) const {
    if (isRleHeader(line) || (!isDeclared_ && startsWithRleCells(line))) return Seen::Rle;
    if (isApgcode(line)) return Seen::End;
    const bool hasCells = isDeclared_ || consistsOf(line, ".Oo*") || consistsOf(line, "0123456789+-, \t");
    return hasCells ? Seen::OtherCells : Seen::NoCells;
  }

  OnText onText_;
  std::string text_;
  Seen seen_ = Seen::NoCells;
  // A first line, such as "#Life 1.06", has named the format.
  bool isDeclared_ = false;
  bool justEndedRle_ = false;
  std::size_t endOfContent_ = 0;
  std::uint64_t line_ = 0;
  std::uint64_t firstLine_ = 1;
  std::uint64_t lastLineOfContent_ = 0;
};

}  // namespace

void readEachPattern(std::istream& input, const std::string& name, const Overrides& overrides,
                     const OnPattern& onPattern) {
  // One stream serves for all the patterns, since a stream is slow to construct.
  std::istringstream pattern;
  Overrides withLastRule = overrides;
  PatternSplitter splitter([&](const std::string& text, std::uint64_t firstLine) {
    pattern.clear();
    pattern.str(text);
    // The reader's messages count their lines from the start of the pattern.
    LoadedDocument loaded = readDocument(
        pattern, firstLine == 1 ? name : fmt::format("{} from line {}", name, firstLine), withLastRule);
    // The next pattern probably has the same rule, which then need not be parsed again.
    if (!overrides.rules.inUse && loaded.document.rule.family() == Family::LifeLike)
      withLastRule.rules.inUse = loaded.document.rule;
    onPattern(loaded);
  });
  for (TextInput text(decodeText(input)); !text.peek().empty();) splitter.addLine(text.readLine());
  splitter.finish();
}

void loadEachPattern(const std::filesystem::path& path, const Overrides& overrides,
                     const OnPattern& onPattern) {
  std::ifstream file(path, std::ios::binary);
  if (const std::vector<std::string> entries = patternsInArchive(path); !entries.empty()) {
    for (const std::string& entry : entries) onPattern(loadDocument(path / pathOf(entry), overrides));
  } else if (std::error_code unknown;
             !file || archiveOf(path) || std::filesystem::is_directory(path, unknown)) {
    onPattern(loadDocument(path, overrides));
  } else {
    readEachPattern(file, textOf(path), overrides, onPattern);
  }
}

}  // namespace vklife
