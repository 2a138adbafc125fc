#include "sim/formats/run_decoder.hpp"

#include <algorithm>
#include <span>

#include "sim/base/text.hpp"

namespace vklife {
namespace {

constexpr std::int64_t kLongestRun = 2 * kCoordinateLimit + 1;

// Dead cells may extend beyond the coordinate limit, as long as they cannot overflow. The builder checks the
// live ones.
void advance(std::int64_t& coordinate, std::int64_t count) {
  coordinate += count;
  if (coordinate > 2 * kCoordinateLimit) requireInRange({coordinate, 0, 1, 1});
}

}  // namespace

RunDecoder::RunDecoder(DocumentBuilder& builder, PatternBuilder& cells, Point corner, Dialect dialect)
    : symbols_(symbolsFor(dialect, builder.twoStates())),
      builder_(builder),
      cells_(cells),
      corner_(corner),
      at_(corner) {}

// Each table is made once, since a search may read millions of small patterns.
const RunDecoder::Symbols& RunDecoder::symbolsFor(Dialect dialect, bool twoStates) {
  static const std::array<Symbols, 2> rle{makeSymbols(true, false), makeSymbols(true, true)};
  static const std::array<Symbols, 2> mcell{makeSymbols(false, false), makeSymbols(false, true)};
  return (dialect == Dialect::Rle ? rle : mcell)[twoStates ? 1 : 0];
}

RunDecoder::Symbols RunDecoder::makeSymbols(bool rle, bool twoStates) {
  Symbols symbols;
  const auto entryOf = [&](char c) -> Symbol& { return symbols[static_cast<unsigned char>(c)]; };
  symbols.fill({.state = kNoState});
  for (const char blank : std::string_view(" \t\n\v\f\r")) entryOf(blank) = {};
  for (std::uint32_t digit = 0; digit < 10; ++digit) {
    entryOf(static_cast<char>('0' + digit)) = {.countScale = 10, .digit = digit, .minCount = 1};
  }
  // Under a rule of two states, MCell writes a live cell's age as its state.
  const bool ages = !rle && twoStates;
  const std::uint32_t prefixes = rle && twoStates ? 0 : 10;
  for (std::uint32_t prefix = 0; prefix < prefixes; ++prefix) {
    entryOf(static_cast<char>((rle ? 'p' : 'a') + prefix)) = {.nextOffset = (prefix + 1) * kStatesPerPrefix};
  }
  for (std::uint32_t state = 1; state <= kStatesPerPrefix; ++state) {
    entryOf(static_cast<char>('A' + state - 1)) = {
        .countScale = 0, .tag = 1, .offsetScale = ages ? 0U : 1U, .state = ages ? 1 : state};
  }
  const auto addTag = [&](char tag, std::uint32_t state) {
    entryOf(tag) = {.countScale = 0, .tag = 1, .state = state};
  };
  for (const char dead : std::string_view(rle ? ".b" : ".")) addTag(dead, 0);
  for (const char alive : std::string_view(rle && twoStates ? "oxyz" : "o")) addTag(alive, 1);
  return symbols;
}

void RunDecoder::decode(std::string_view text, std::size_t& position) {
  while (position < text.size()) {
    if (decodeFastPath(text, position)) continue;
    if (!decodeCharacter(text[position])) return;
    ++position;
  }
}

// In a random pattern, the branch predictor cannot guess whether a digit or a tag comes next. So this loop
// handles both without branching, and collects the live runs to add afterwards. Row ends and possible errors
// are left to decodeCharacter(). Returns whether it consumed anything.
bool RunDecoder::decodeFastPath(std::string_view text, std::size_t& position) {
  constexpr std::size_t kBatch = 128;
  constexpr std::uint32_t kLargeCount = 100'000'000;
  if (count_ >= kLargeCount || (counted_ && count_ == 0)) return false;

  struct Item {
    std::int64_t offset;
    std::uint32_t length;
    std::uint32_t state;
  };
  std::array<Item, kBatch> items;
  std::size_t liveItems = 0;
  const auto states = static_cast<std::uint32_t>(builder_.plainStates());
  auto count = static_cast<std::uint32_t>(count_);
  std::uint32_t stateOffset = stateOffset_;
  std::int64_t offset = 0;
  const std::size_t end = std::min(text.size(), position + kBatch);
  std::size_t next = position;
  for (; next < end; ++next) {
    const Symbol& symbol = symbolOf(text[next]);
    const std::uint32_t state = stateOffset * symbol.offsetScale + symbol.state;
    const std::uint32_t nextCount = count * symbol.countScale + symbol.digit;
    // A count below minCount wraps around to a large number, so one comparison checks both bounds.
    if (state >= states || nextCount - symbol.minCount >= kLargeCount) break;
    const std::uint32_t length = std::max(count, 1U) * symbol.tag;
    items[liveItems] = {offset, length, state};
    liveItems += state != 0 ? 1 : 0;
    offset += length;
    count = nextCount;
    stateOffset = symbol.nextOffset;
  }
  if (next == position) return false;

  for (const Item& item : std::span(items).first(liveItems)) {
    cells_.add({{at_.x + item.offset, at_.y}, item.length, static_cast<State>(item.state)});
  }
  advance(at_.x, offset);
  count_ = count;
  counted_ = count != 0;
  stateOffset_ = stateOffset;
  position = next;
  return true;
}

bool RunDecoder::decodeCharacter(char c) {
  if (isBlank(c)) return true;
  const Symbol& symbol = symbolOf(c);
  if (stateOffset_ != 0 && symbol.offsetScale == kNoState) {
    throw InputError("a state's prefix letter must be followed by one of A to X");
  }
  if (isDigit(c)) {
    if (count_ > kLongestRun / 10) throw InputError("a run count is past the limit of 2^61");
    count_ = count_ * 10 + symbol.digit;
    counted_ = true;
  } else if (symbol.tag != 0) {
    const auto written = static_cast<int>(stateOffset_ * symbol.offsetScale + symbol.state);
    const Run run{at_, takeCount(), builder_.stateOf(written)};
    if (run.state != 0) cells_.add(run);
    advance(at_.x, run.length);
  } else if (c == '$') {
    longestRow_ = columns();
    at_.x = corner_.x;
    advance(at_.y, takeCount());
  }
  stateOffset_ = symbol.nextOffset;
  return symbol.state != kNoState || c == '$';
}

std::int64_t RunDecoder::takeCount() {
  const std::int64_t count = counted_ ? count_ : 1;
  // Programs disagree on whether a count of 0 means none or one.
  if (count == 0) throw InputError("a run count is 0");
  count_ = 0;
  counted_ = false;
  return count;
}

void RunDecoder::requireCompleteItem() const {
  if (inItem()) throw InputError("the cells end in the middle of an item; is the file cut short?");
}

}  // namespace vklife
