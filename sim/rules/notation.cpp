#include "sim/rules/notation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/rule_spellings.hpp"

namespace vklife {
namespace {

bool startsWithNumbered(std::string_view lower, char letter) {
  return lower.size() > 1 && lower[0] == letter && isDigit(lower[1]);
}

// Names the family of a rule that is recognised but cannot be run.
std::optional<std::string_view> unsupportedFamily(std::string_view lower) {
  const auto commas = std::ranges::count(lower, ',');
  if (startsWithNumbered(lower, 'r') && commas > 0) {
    return lower.find("..") != std::string_view::npos ? "Larger than Life" : "HROT (higher-range)";
  }
  if (commas == 4 && consistsOf(lower, "0123456789,")) return "Larger than Life";
  if (startsWithNumbered(lower, 'w') && consistsOf(lower.substr(1), "0123456789")) {
    return "Wolfram's one-dimensional";
  }
  if ((startsWithNumbered(lower, 'm') && commas > 0) || lower.starts_with("ms,d")) return "Margolus";
  if (lower.find("/n") != std::string_view::npos && !lower.starts_with('/')) return "extended-neighbourhood";
  return std::nullopt;
}

// Tells a mistyped list of counts, which gets a precise message, from a name.
bool looksLikeCounts(std::string_view lower) {
  if (lower.find('/') != std::string_view::npos) return true;
  if (consistsOf(lower.substr(0, 1), "bsg")) lower.remove_prefix(1);
  return lower.empty() || isDigit(lower.front()) || consistsOf(lower, "bs_vh0123456789");
}

Rule parseBareRule(std::string_view text) {
  if (text.empty()) throw InputError("the rule is empty; try B3/S23");
  if (const auto notation = notationOfName(text)) return parseCountRule(*notation);
  if (std::string_view digits = text; takePrefix(digits, "MAP")) return parseMapRule(digits);
  const std::string lower = lowercase(text);
  if (const auto family = unsupportedFamily(lower)) {
    throw InputError(fmt::format("{} rules are not supported", *family));
  }
  if (!looksLikeCounts(lower)) {
    throw InputError("no rule has this name, and rule tables are not supported; try a form such as B3/S23");
  }
  return parseCountRule(text);
}

// Golly adds markers to any two-state rule by a last word: LifeHistory, B36/S23Super.
bool takeMarkerWord(std::string& text) {
  const std::string lower = lowercase(text);
  for (const std::string_view word : {"history", "super"}) {
    if (lower.size() > word.size() && lower.ends_with(word)) {
      text.erase(text.size() - word.size());
      return true;
    }
  }
  return false;
}

}  // namespace

ParsedRule parseRule(std::string_view text) {
  const std::size_t colon = text.find(':');
  std::string bare = withoutBlanks(text.substr(0, colon));
  try {
    ParsedRule parsed;
    parsed.oddStatesLive = takeMarkerWord(bare);
    parsed.rule = parseBareRule(bare);
    if (parsed.oddStatesLive && parsed.rule.states() > 2) {
      throw InputError("History and Super go with two-state rules only");
    }
    if (colon != std::string_view::npos) parsed.topology = parseGrid(text.substr(colon + 1));
    return parsed;
  } catch (const InputError& error) {
    if (trimmed(text).empty()) throw;
    throw InputError(fmt::format("rule {}: {}", inQuotes(trimmed(text)), error.what()));
  }
}

}  // namespace vklife
