#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/base/errors.hpp"
#include "sim/formats/byte_source.hpp"
#include "sim/formats/limits.hpp"

namespace vklife {

// Ends a reading that has spent its Budget. Nothing is wrong with the file.
class BudgetSpent : public std::exception {};

// A Markdown code fence comes along when a pattern is copied from a chat.
bool isFence(std::string_view line);

// Decoded text, by pieces or by lines, that knows which line it has reached.
// A view that it returns lasts until the next call that looks ahead.
class TextInput {
 public:
  explicit TextInput(std::unique_ptr<ByteSource> text, Budget budget = {})
      : text_(std::move(text)), budget_(std::move(budget)) {}

  // Returns at least `count` unread characters, unless the text ends first.
  std::string_view peek(std::size_t count = 1);
  void skip(std::size_t count);

  // Skips fences, and blanks within the line. Returns the character after them, or nothing at the end of the
  // text.
  std::optional<char> skipIndent() { return skipBlanks(false); }
  // Works like skipIndent, but skips blank lines too.
  std::optional<char> skipToContent() { return skipBlanks(true); }

  // Returns the rest of the line without its end, cut short if it is longer than any comment that is kept.
  std::string_view peekLine();
  // Works like peekLine, but moves to the next line.
  std::string_view readLine();

  // Hands the rest of the line to `take` piece by piece, so that its length does not matter.
  template <typename Take>
  void streamLine(Take take) {
    for (std::string_view text = peek(); !text.empty(); text = peek()) {
      const std::size_t end = text.find('\n');
      skip(end == std::string_view::npos ? text.size() : end + 1);
      take(text.substr(0, end));
      if (end != std::string_view::npos) return;
    }
  }

  // Returns the line of the last character read, counted from 1.
  std::uint64_t line() const { return 1 + lineEnds_ - (afterLineEnd_ ? 1 : 0); }
  // Returns the line of the next character.
  std::uint64_t nextLine() const { return 1 + lineEnds_; }
  std::uint64_t bytesRead() const { return bytesRead_; }
  void requireBudgetFor(std::uint64_t tiles) const {
    if (tiles > budget_.tiles) throw BudgetSpent();
  }

 private:
  std::optional<char> skipBlanks(bool lineEndsToo);

  std::unique_ptr<ByteSource> text_;
  Budget budget_;
  std::string longLine_;
  std::uint64_t bytesRead_ = 0;
  std::uint64_t lineEnds_ = 0;
  bool afterLineEnd_ = false;
};

}  // namespace vklife
