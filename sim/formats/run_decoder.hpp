#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/formats/document_builder.hpp"
#include "sim/formats/pattern_builder.hpp"

namespace vklife {

// A to X are states 1 to 24, and each prefix letter adds as many again.
constexpr int kStatesPerPrefix = 24;

// Turns the [count]tag items of RLE and MCell into cells. An item may be split between pieces of text.
class RunDecoder {
 public:
  enum class Dialect : std::uint8_t { Rle, MCell };

  // The builder must have its rule by now.
  RunDecoder(DocumentBuilder& builder, PatternBuilder& cells, Point corner, Dialect dialect);

  // Reads items and blanks, and stops at any other character. Keeps `position` at the character that it has
  // reached, also when it throws InputError.
  void decode(std::string_view text, std::size_t& position);
  // Throws InputError if the last item lacks its tag.
  void requireWholeItem() const;
  bool inItem() const { return counted_ || stateOffset_ != 0; }

  std::int64_t rows() const { return at_.y - corner_.y + 1; }

 private:
  // What a character does, as numbers that the fast loop can apply without asking which kind it is.
  struct alignas(32) Symbol {
    // The count becomes count * countScale + digit, and is then at least leastCount.
    std::uint32_t countScale = 1;
    std::uint32_t digit = 0;
    std::uint32_t leastCount = 0;
    // This is 1 for a tag of cells, and otherwise 0.
    std::uint32_t tag = 0;
    // The cells' state is the waiting offset * offsetScale + state, so only A to X may follow a prefix.
    std::uint32_t offsetScale = kNoState;
    std::uint32_t state = 0;
    std::uint32_t nextOffset = 0;
  };
  static constexpr std::uint32_t kNoState = kMostStates;

  Symbol& symbolOf(char c) { return symbols_[static_cast<unsigned char>(c)]; }
  bool decodeUsualItems(std::string_view text, std::size_t& position);
  bool decodeCharacter(char c);
  std::int64_t takeCount();

  std::array<Symbol, 256> symbols_{};
  DocumentBuilder& builder_;
  PatternBuilder& cells_;
  Point corner_;
  Point at_;
  std::int64_t count_ = 0;
  bool counted_ = false;
  // A prefix letter adds this to the state of the next tag.
  std::uint32_t stateOffset_ = 0;
};

}  // namespace vklife
