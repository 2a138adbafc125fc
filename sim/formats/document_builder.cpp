#include "sim/formats/document_builder.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/formats/lifeviewer/commands.hpp"
#include "sim/formats/lifeviewer/origins.hpp"
#include "sim/formats/lifeviewer/pastes.hpp"
#include "sim/formats/limits.hpp"
#include "sim/formats/pattern_builder.hpp"
#include "sim/rules/display_name.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

// LifeSuper has 26 states; LifeHistory has the first 7.
constexpr int kMarkerStates = 26;
constexpr int kBoundaryState = 6;

std::string_view withoutSeparator(std::string_view text) {
  return !text.empty() && isBlank(text.front()) ? text.substr(1) : text;
}

}  // namespace

DocumentBuilder::DocumentBuilder(const Overrides& overrides, RuleSearch rules)
    : overrides_(overrides), rules_(std::move(rules)) {
  if (overrides.topology) document_.topology = *overrides.topology;
  setRule(Rule());
  setTopology({});
}

void DocumentBuilder::setRule(const Rule& rule) {
  document_.rule = overrides_.rule.value_or(rule);
  stateConversion_ = conversionBetween(rule, document_.rule);
  fileStates_ = stateConversion_ == kSameStates ? document_.rule.states() : kMarkerStates;
  const auto states = std::span(stateConversion_).first(static_cast<std::size_t>(document_.rule.states()));
  plainStates_ = static_cast<int>(std::ranges::mismatch(states, kSameStates).in1 - states.begin());
}

void DocumentBuilder::setRule(std::string_view text) {
  // Parsing a rule takes longer than reading a small pattern, and a Life-like rule's name means only that
  // rule.
  const Rule likely = overrides_.rule.value_or(rules_.inUse.value_or(Rule()));
  if (likely.family() == Family::LifeLike && text == likely.name()) {
    setRule(likely);
    return;
  }
  const std::size_t colon = text.find(':');
  // The text is copied, since it may point into the input buffer, which looking ahead reallocates.
  const std::string copy(overrides_.topology ? text.substr(0, colon) : text);
  ParsedRule parsed;
  try {
    parsed = overrides_.rule ? parseRule(copy) : rules_.parse(copy);
  } catch (const InputError&) {
    // An overridden rule need not be valid, but its grid suffix still applies.
    if (!overrides_.rule) throw;
    if (colon < copy.size()) parsed.topology = parseGrid(copy.substr(colon + 1));
  }
  if (!overrides_.rule) addNotice(parsed.notice);
  setRule(parsed.rule);
  if (parsed.topology) setTopology(*parsed.topology);
}

void DocumentBuilder::setRule(std::string_view text, std::uint64_t line) {
  try {
    setRule(text);
  } catch (const InputError& error) {
    throw LineError(line, error.what());
  }
}

bool DocumentBuilder::checkIsRule(std::string_view text) {
  try {
    parseRule(text);
    return true;
  } catch (const InputError&) {
    addNotice(fmt::format("{} is not a rule that vklife can run, so it is kept as a comment.",
                          inQuotes(trimmed(text))));
    return false;
  }
}

void DocumentBuilder::setTopology(const Topology& topology) {
  if (!overrides_.topology)
    document_.topology = overrides_.size ? topology.resized(*overrides_.size) : topology;
}

void DocumentBuilder::setGeneration(std::string_view text) {
  std::string digits(trimmed(text));
  std::erase(digits, ',');
  std::string_view rest = digits;
  takePrefix(rest, "+");
  std::optional<Count> generation = Count::parse(rest);
  if (!generation) {
    throw InputError(fmt::format("the generation must be a whole number from 0 to the limit of 10^{}, not {}",
                                 Count::kLargestPowerOfTen, inQuotes(trimmed(text))));
  }
  document_.generation = std::move(*generation);
  sawGeneration_ = true;
}

State DocumentBuilder::stateOf(int written) {
  if (written < plainStates()) return static_cast<State>(written);
  if (written >= fileStates_) {
    throw InputError(fmt::format(
        "a cell has state {}, but {} has only states 0 to {}", written,
        stateConversion_ == kSameStates ? displayName(document_.rule.name()) : "a rule with markers",
        fileStates_ - 1));
  }
  const State state = stateConversion_.at(static_cast<std::size_t>(written));
  sawBoundaryState_ = sawBoundaryState_ || (written == kBoundaryState && state == 0);
  return state;
}

bool DocumentBuilder::chargeCommentBytes(std::string_view comment) {
  commentBytes_ += sizeof(std::string) + comment.size();
  return commentBytes_ <= kMaxCommentBytes;
}

void DocumentBuilder::setOrComment(std::string& field, std::string_view text) {
  if (!field.empty()) {
    addComment(trimmed(text));
  } else if (chargeCommentBytes(text)) {
    field = printable(trimmed(text));
  }
}

// Indentation is kept, since comments hold diagrams and tables.
void DocumentBuilder::addComment(std::string_view text) {
  if (chargeCommentBytes(text)) document_.metadata.comments.push_back(printable(withoutTrailingBlanks(text)));
}

void DocumentBuilder::addLabeledComment(std::string_view text) {
  std::string_view rest = text;
  if (!sawNameLabel_ && document_.metadata.name.empty() && takePrefix(rest, "Name:")) {
    sawNameLabel_ = true;
    addName(rest);
  } else if (!sawAuthorLabel_ && document_.metadata.author.empty() && takePrefix(rest, "Author:")) {
    sawAuthorLabel_ = true;
    addAuthor(rest);
  } else {
    addComment(withoutSeparator(text));
  }
}

void DocumentBuilder::addHashLine(std::string_view line) {
  const std::string_view afterHash = trimmed(line).substr(1);
  // "#Notes" is a comment, not the tag N.
  const bool tagged = afterHash.size() == 1 || (afterHash.size() > 1 && isBlank(afterHash[1]));
  const char tag = tagged ? toLower(afterHash.front()) : '\0';
  if (tag == 'n') {
    addName(afterHash.substr(1));
  } else if (tag == 'o') {
    addAuthor(afterHash.substr(1));
  } else {
    addComment(withoutSeparator(afterHash.substr(tag == 'c' || tag == 'd' ? 1 : 0)));
  }
}

void DocumentBuilder::findScriptOrigins(Size size) {
  Metadata& metadata = document_.metadata;
  metadata.scriptOrigins =
      lifeviewer::originsInFile(metadata.comments, document_.topology, size, document_.generation);
  // Golly ignores a position below other comments, so labels above it were placed as if there were none.
  if (document_.topology.unbounded() &&
      lifeviewer::hasScript(std::span(metadata.comments).first(position_.commentsAbove)))
    metadata.scriptOrigins->labels = metadata.scriptOrigins->labels + position_.corner;
}

void DocumentBuilder::runScript(Pattern& cells, Size size, bool mayPaste) {
  if (!lifeviewer::hasScript(document_.metadata.comments)) return;
  findScriptOrigins(size);
  // A file that states its generation was saved from an editor, as is all RLE that vklife has ever saved. Its
  // cells are what the user saw, and a paste could only spoil them.
  if (mayPaste && !sawGeneration_) lifeviewer::makeFirstPastes(cells, document_.metadata, *this);
}

Point DocumentBuilder::defaultCorner(Size box) const {
  const Topology& grid = document_.topology;
  if (grid.unbounded()) return {};
  const auto fits = [](std::int64_t length, std::int64_t side) {
    return length > 0 && (side == 0 || length <= side);
  };
  const bool centered = fits(box.width, grid.size.width) && fits(box.height, grid.size.height);
  return Rect::centered(centered ? box : grid.size).corner();
}

LoadedDocument DocumentBuilder::finish(Cells cells, Format format) {
  if (stateConversion_ != kSameStates && markingOf(document_.rule) == Marking::None)
    addNotice("The rule's markers were dropped: only the live cells are left.");
  if (sawBoundaryState_) {
    addNotice("The pattern had cells of state 6, which kill their neighbours, so results will differ.");
  }
  if (lifeviewer::hasScript(document_.metadata.comments)) {
    if (!document_.metadata.scriptOrigins)
      findScriptOrigins(cells.bounds().value_or(BigRect()).within().size());
    addNotice(lifeviewer::noticeOfSkippedCommands(document_.metadata.comments));
  }
  if (commentBytes_ > kMaxCommentBytes) {
    addNotice(fmt::format("Comments past the first {} MiB were dropped.", kMaxCommentBytes >> 20));
  }
  const Topology& grid = document_.topology;
  if (!grid.unbounded() && !BigRect(grid.area()).contains(cells.bounds().value_or(grid.area()))) {
    const Count before = cells.population();
    cells = cells.flatten(intersection(grid.area(), kReadableArea));
    addNotice(fmt::format("Dropped {} outside the {}.", pluralized(before - cells.population(), "cell"),
                          grid.description()));
  }
  // Only the unbounded plane runs as a tree.
  document_.cells = grid.unbounded() ? std::move(cells) : Cells(cells.flat());
  return {std::move(document_), format, std::move(notices_)};
}

Pattern movedTo(Pattern pattern, Point corner) {
  if (corner == Point{}) return pattern;
  if (const std::optional<Rect> box = pattern.bounds()) {
    requireInRange(box->moved(corner));
  }
  return pattern.translated(corner);
}

}  // namespace vklife
