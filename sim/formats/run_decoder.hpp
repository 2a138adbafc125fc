#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/formats/document_builder.hpp"
#include "sim/formats/pattern_builder.hpp"

namespace vklife {

// The letters A to X are states 1 to 24. The first prefix letter adds 24, the second 48, and so on.
constexpr int kStatesPerPrefix = 24;

// Decodes the run-length items of RLE and MCell, such as "3o" or "2pA", into cells. An item may be split
// between two calls.
class RunDecoder {
 public:
  enum class Dialect : std::uint8_t { Rle, MCell };

  // The builder's rule must already be set.
  RunDecoder(DocumentBuilder& builder, PatternBuilder& cells, Point corner, Dialect dialect);

  // Reads items and white space, and stops at any other character. `position` is updated to the character
  // reached, even when this throws InputError.
  void decode(std::string_view text, std::size_t& position);
  // Throws InputError if the last item lacks its tag.
  void requireCompleteItem() const;
  bool inItem() const { return counted_ || stateOffset_ != 0; }

  std::int64_t rows() const { return at_.y - corner_.y + 1; }
  // Returns the length of the longest row so far, with its dead cells.
  std::int64_t columns() const { return std::max(longestRow_, at_.x - corner_.x); }

 private:
  // A character's effect, encoded as numbers so that the fast path can apply it without branching on its
  // kind.
  struct alignas(32) Symbol {
    // The count becomes count * countScale + digit, and is then at least minCount.
    std::uint32_t countScale = 1;
    std::uint32_t digit = 0;
    std::uint32_t minCount = 0;
    // This is 1 for a tag, the letter that ends an item and gives its cells' state, and otherwise 0.
    std::uint32_t tag = 0;
    // The cells' state is stateOffset_ * offsetScale + state. The default scale gives an invalid state after
    // a prefix, so only A to X may follow one.
    std::uint32_t offsetScale = kNoState;
    std::uint32_t state = 0;
    std::uint32_t nextOffset = 0;
  };
  static constexpr std::uint32_t kNoState = kMaxStates;

  using Symbols = std::array<Symbol, 256>;

  static Symbols makeSymbols(bool rle, bool twoStates);
  static const Symbols& symbolsFor(Dialect dialect, bool twoStates);
  const Symbol& symbolOf(char c) const { return symbols_[static_cast<unsigned char>(c)]; }
  bool decodeFastPath(std::string_view text, std::size_t& position);
  bool decodeCharacter(char c);
  std::int64_t takeCount();

  const Symbols& symbols_;
  DocumentBuilder& builder_;
  PatternBuilder& cells_;
  Point corner_;
  Point at_;
  std::int64_t longestRow_ = 0;
  std::int64_t count_ = 0;
  bool counted_ = false;
  // A prefix letter adds this to the state of the next tag.
  std::uint32_t stateOffset_ = 0;
};

}  // namespace vklife
