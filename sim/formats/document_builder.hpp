#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/formats/files.hpp"

namespace vklife {

// A document as a reader finds it. What all formats share is here: overrides, states, metadata, the grid.
class DocumentBuilder {
 public:
  explicit DocumentBuilder(const Overrides& overrides);

  // The file's rule, perhaps with a grid suffix. The overrides win over both.
  void setRule(std::string_view text);
  // The same, for a rule that stood on an earlier line.
  void setRule(std::string_view text, std::uint64_t line);
  // For text where a rule would be unusual, and words are as likely. If it names none, a notice says so.
  bool checkIsRule(std::string_view text);
  bool ruleIsOverridden() const { return overrides_.rule.has_value(); }
  void setTopology(const Topology& topology);
  void setGeneration(std::string_view text);
  const Topology& topology() const { return document_.topology; }

  // Whether the file's cells are plain dead or alive, with no dying states or markers.
  bool twoStates() const { return document_.rule.states() == 2 && !hasMarkers_; }
  // The file's states below this stand for themselves.
  int plainStates() const { return hasMarkers_ ? 2 : document_.rule.states(); }
  // What a state in the file stands for. Throws InputError if the rule lacks it.
  State stateOf(int written);

  // A second name or author becomes a comment.
  void addName(std::string_view text) { fill(document_.metadata.name, text); }
  void addAuthor(std::string_view text) { fill(document_.metadata.author, text); }
  void addComment(std::string_view text);
  // For formats with one kind of comment, where "Name:" and "Author:" mark the others.
  void addLabeledComment(std::string_view text);
  // A line such as "#C text" that the format has no use of its own for.
  void addHashLine(std::string_view line);

  void addNotice(std::string sentence) { notices_.push_back(std::move(sentence)); }

  // Where the top-left corner of a box goes when the file gives no position.
  Point defaultCorner(Size box) const;

  // Drops the cells outside the grid.
  Loaded finish(Pattern pattern, Format format);

 private:
  void fill(std::string& field, std::string_view text);
  bool makeRoomFor(std::string_view comment);

  const Overrides& overrides_;
  Document document_;
  Notices notices_;
  bool hasMarkers_;
  bool sawBoundaryState_ = false;
  std::size_t commentBytes_ = 0;
};

// Moves a pattern that was read from (0,0). Throws InputError if that takes it out of range.
Pattern movedTo(Pattern pattern, Point corner);

}  // namespace vklife
