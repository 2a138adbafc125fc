#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/formats/draft.hpp"
#include "sim/formats/pattern_builder.hpp"

namespace vklife {

// A to X are states 1 to 24, and each prefix letter adds as many again.
constexpr int kStatesPerPrefix = 24;

// Turns the [count]tag items of RLE and MCell into cells. An item may be split between pieces of text.
class RunDecoder {
 public:
  enum class Dialect : std::uint8_t { Rle, MCell };

  RunDecoder(Draft& draft, PatternBuilder& cells, Point corner, Dialect dialect);

  // Reads items and blanks, and stops at any other character. Keeps `position` at the character that it has
  // reached, also when it throws InputError.
  void decode(std::string_view text, std::size_t& position);
  // Throws InputError if the last item lacks its tag.
  void requireWholeItem() const;

  // The rows that were begun.
  std::int64_t rows() const { return at_.y - corner_.y + 1; }

 private:
  bool decodeRareTag(char tag);
  void addDigit(char digit);
  std::int64_t takeCount();
  void addCells(State state);

  Draft& draft_;
  PatternBuilder& cells_;
  Point corner_;
  Point at_;
  Dialect dialect_;
  std::int64_t count_ = 0;
  bool counted_ = false;
  // What a prefix letter adds to the state of the next tag.
  int stateOffset_ = 0;
};

}  // namespace vklife
