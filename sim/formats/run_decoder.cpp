#include "sim/formats/run_decoder.hpp"

#include "sim/model/text.hpp"

namespace vklife {
namespace {

constexpr std::int64_t kLongestRun = 2 * kCoordinateLimit + 1;

// Kept out of line, so that the loop that reads items stays small.
[[noreturn, gnu::noinline]] void fail(const char* cause) { throw InputError(cause); }

// Dead cells may run on a little past the limit; the builder checks the live ones.
void advance(std::int64_t& coordinate, std::int64_t count) {
  coordinate += count;
  if (coordinate > 2 * kCoordinateLimit) requireInRange({coordinate, 0, 1, 1});
}

}  // namespace

RunDecoder::RunDecoder(Draft& draft, PatternBuilder& cells, Point corner, Dialect dialect)
    : draft_(draft), cells_(cells), corner_(corner), at_(corner), dialect_(dialect) {}

inline void RunDecoder::addDigit(char digit) {
  if (count_ > kLongestRun / 10) fail("a run count is past the limit of 2^61");
  count_ = count_ * 10 + (digit - '0');
  counted_ = true;
}

inline std::int64_t RunDecoder::takeCount() {
  const std::int64_t count = count_ + (counted_ ? 0 : 1);
  // Programs disagree on whether that is none or one.
  if (count == 0) fail("a run count is 0");
  count_ = 0;
  counted_ = false;
  return count;
}

inline void RunDecoder::addCells(State state) {
  const Run run{at_, takeCount(), state};
  if (state != 0) cells_.add(run);
  advance(at_.x, run.length);
}

void RunDecoder::decode(std::string_view text, std::size_t& position) {
  const bool rle = dialect_ == Dialect::Rle;
  for (; position < text.size(); ++position) {
    const char c = text[position];
    if (stateOffset_ != 0 && !isBlank(c) && (c < 'A' || c > 'X')) {
      fail("a state's prefix letter must be followed by one of A to X");
    }
    if (isDigit(c)) {
      addDigit(c);
    } else if (c == 'b' && rle) {
      addCells(0);
    } else if (c == 'o') {
      addCells(1);
    } else if (c == '.') {
      addCells(0);
    } else if (c >= 'A' && c <= 'X') {
      addCells(draft_.stateOf(stateOffset_ + c - 'A' + 1));
      stateOffset_ = 0;
    } else if (!isBlank(c) && !decodeRareTag(c)) {
      return;
    }
  }
}

bool RunDecoder::decodeRareTag(char tag) {
  const bool rle = dialect_ == Dialect::Rle;
  const char firstPrefix = rle ? 'p' : 'a';
  if (tag == '$') {
    at_.x = corner_.x;
    advance(at_.y, takeCount());
  } else if (rle && draft_.twoStates() && tag >= 'x' && tag <= 'z') {
    addCells(1);
  } else if (tag >= firstPrefix && tag < firstPrefix + 10) {
    stateOffset_ = (tag - firstPrefix + 1) * kStatesPerPrefix;
  } else {
    return false;
  }
  return true;
}

void RunDecoder::requireWholeItem() const {
  if (counted_ || stateOffset_ != 0) fail("the cells end in the middle of an item; is the file cut short?");
}

}  // namespace vklife
