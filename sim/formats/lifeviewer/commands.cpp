#include "sim/formats/lifeviewer/commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "sim/base/numbers.hpp"
#include "sim/base/text.hpp"

namespace vklife::lifeviewer {
namespace {

constexpr std::size_t kMaxWords = 1'000'000;
constexpr std::string_view kSeparators = " \t{}";

// These are in capitals, as commands are.
constexpr auto kArgumentWords = std::to_array<std::string_view>(
    {"FIXED", "OFF", "ALL", "EVERY", "INITIAL", "RANDCELLS", "XT", "YT", "IDENTITY", "FLIP", "FLIPX", "FLIPY",
     "SWAPXY", "SWAPXYFLIP", "RCW", "RCCW"});

std::string_view takeScriptWord(std::string_view& line) {
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(kSeparators)));
  const std::string_view word = line.substr(0, line.find_first_of(kSeparators));
  line.remove_prefix(word.size());
  return word;
}

// This many of a command's first arguments can be any word, as in COLOR PASTE Red or PASTEMODE X.
std::size_t freeArgumentsOf(std::string_view name) {
  if (name == "RLE") return 2;
  constexpr auto kWithOne = std::to_array<std::string_view>(
      {"COLOR", "COLOUR", "PASTE", "PASTEMODE", "RECIPE", "LINEAR", "BEZIER", "THEME"});
  return std::ranges::count(kWithOne, name) > 0 ? 1 : 0;
}

bool isArgumentOf(const Command& command, std::string_view word) {
  if (command.arguments() < freeArgumentsOf(command.name())) return true;
  // Any other quoted text is a message of its own.
  if (word.starts_with('"')) return command.name() == "LABEL" && !command.words.back().text.ends_with('"');
  // A colour's name may be in capitals.
  if (command.name().starts_with("COLO") && command.arguments() == 1) return true;
  const bool inCapitals = !isDigit(word.front()) && consistsOf(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ12");
  return !inCapitals || isArgumentKeyword(word);
}

}  // namespace

std::optional<double> Command::number(std::size_t index, double limit) const {
  constexpr double kLargestTerm = 1e15;
  const std::string_view word = argument(index);
  const std::size_t slash = word.find('/');
  const std::optional<double> above = numberIn(word.substr(0, slash), -kLargestTerm, kLargestTerm);
  const std::optional<double> below =
      slash == std::string_view::npos ? 1 : numberIn(word.substr(slash + 1), -kLargestTerm, kLargestTerm);
  if (!above || !below || *below == 0 || std::abs(*above / *below) > limit) return std::nullopt;
  return *above / *below;
}

bool isArgumentKeyword(std::string_view word) { return std::ranges::count(kArgumentWords, word) > 0; }

bool hasScript(std::span<const std::string> comments) {
  return std::ranges::any_of(comments,
                             [](const std::string& line) { return line.find("[[") != std::string::npos; });
}

Commands commandsIn(std::span<const std::string> comments) {
  Commands commands;
  bool inScript = false;
  bool inCommand = false;
  bool inQuotation = false;
  std::size_t words = 0;
  for (std::size_t line = 0; line < comments.size(); ++line) {
    std::string_view rest = comments[line];
    for (std::string_view word = takeScriptWord(rest); !word.empty(); word = takeScriptWord(rest)) {
      if (!inQuotation && (word == "[[" || word == "]]")) {
        inScript = word == "[[";
        inCommand = false;
      } else if (inScript) {
        commands.isCutShort = ++words > kMaxWords;
        if (commands.isCutShort) return commands;
        if (!inQuotation && !(inCommand && isArgumentOf(commands.list.back(), word)))
          commands.list.emplace_back();
        commands.list.back().words.push_back({word, line});
        inCommand = true;
        inQuotation = (inQuotation || word.starts_with('"')) && !word.ends_with('"');
      }
    }
  }
  return commands;
}

void ScriptEditor::setArgument(const Command& command, std::size_t index, std::string text) {
  changes_.push_back({command.words.at(index + 1), std::move(text)});
}

void ScriptEditor::setNumber(const Command& command, std::size_t index, double number) {
  // Adding 0 turns -0 into 0.
  if (command.number(index) != number)
    setArgument(command, index, fmt::format("{}", std::round(number * 100) / 100 + 0.0));
}

void ScriptEditor::addToNumber(const Command& command, std::size_t index, double change) {
  if (const std::optional<double> number = command.number(index)) setNumber(command, index, *number + change);
}

void ScriptEditor::remove(const Command& command) {
  for (const Word& word : command.words) changes_.push_back({word, ""});
}

std::vector<std::string> ScriptEditor::editedComments() {
  std::ranges::sort(changes_, {}, [](const Change& change) {
    return std::pair(change.word.line, change.word.text.data());
  });
  std::vector<std::string> edited;
  auto change = changes_.begin();
  for (std::size_t line = 0; line < comments_.size(); ++line) {
    const auto firstChange = change;
    std::string_view rest = comments_[line];
    std::string text;
    for (; change != changes_.end() && change->word.line == line; ++change) {
      const std::string_view before =
          rest.substr(0, static_cast<std::size_t>(change->word.text.data() - rest.data()));
      text += change->replacement.empty() ? withoutTrailingBlanks(before) : before;
      text += change->replacement;
      rest.remove_prefix(before.size() + change->word.text.size());
    }
    text += rest;
    if (change != firstChange) text = std::string(trimmed(text));
    const bool isEmptied = change != firstChange && (text.empty() || withoutBlanks(text) == "[[]]");
    if (change != firstChange && text == "]]" && !edited.empty() && trimmed(edited.back()) == "[[") {
      edited.pop_back();
      continue;
    }
    if (!isEmptied) edited.push_back(std::move(text));
  }
  return edited;
}

}  // namespace vklife::lifeviewer
