#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Small tools for parsers. They know ASCII only, so no locale can change them.
namespace vklife {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isBlank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool isLetter(char c) { return toLower(c) >= 'a' && toLower(c) <= 'z'; }

std::string lowercase(std::string_view text);
std::string withoutBlanks(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string_view withoutTrailingBlanks(std::string_view text);
inline bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Each take function skips blanks, then removes what it names from the front of `text` if that is there.

// The prefix matches in any letter case.
bool takePrefix(std::string_view& text, std::string_view prefix);
std::string_view takeWord(std::string_view& text);
// Accepts a sign. Throws InputError, naming `what`, if the number is farther from 0 than `limit`.
std::optional<std::int64_t> takeInteger(std::string_view& text, std::int64_t limit, std::string_view what);

// Drops the "\n" and, unlike the other take functions, keeps leading blanks.
std::string_view takeLine(std::string_view& text);

// Never splits a character.
std::string_view utf8Prefix(std::string_view text, std::size_t mostBytes);

// Returns valid UTF-8 with no control characters. Each byte that is not UTF-8 becomes U+FFFD.
std::string printable(std::string_view text);
// Returns printable text in a form that compares without regard to letter case, in any script.
std::string caseFolded(std::string_view text);

// Messages show their input this way: printable, cut short if long, and in quotation marks.
std::string inQuotes(std::string_view text);

}  // namespace vklife
