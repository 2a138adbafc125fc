#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "app/editor/tab.hpp"

namespace vklife {

// Saves a tab's document. Whatever would lose something waits for a question to be answered.
class FileCommands {
 public:
  using Path = std::filesystem::path;

  // The possible answers to a question about unsaved edits.
  struct Question {
    Callback discard;
    // Call this after a save. It asks again if there are newer edits.
    Callback retry;
  };
  // The possible answers to a question about a save that would lose something that the file holds.
  struct OverwriteQuestion {
    std::string hazard;
    Callback overwrite;
    Callback askForName;
  };
  explicit FileCommands(Tab& tab) : tab_(tab) {}

  std::optional<Question>& question() { return question_; }
  std::optional<OverwriteQuestion>& overwriteQuestion() { return overwriteQuestion_; }
  bool asks() const { return question_ || overwriteQuestion_; }

  // Calls `close` later, if the jobs before it go well.
  void confirmClosing(Callback close);

  // Calls `onSaved` later, unless the file lacks something.
  void saveAs(const Path& path, const Callback& onSaved = {});
  // Calls `askForName` instead, if there is no file or its format cannot be written.
  void save(const Callback& askForName, const Callback& onSaved = {});
  void saveSelection(const Path& path);

 private:
  void warnIfBusy();
  void finishSave(bool whole, const Callback& onSaved);

  Tab& tab_;
  std::optional<Question> question_;
  std::optional<OverwriteQuestion> overwriteQuestion_;
};

}  // namespace vklife
