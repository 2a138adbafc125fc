#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "app/editor/tab.hpp"

namespace vklife {

// Opens and saves a tab's document. Whatever would lose something waits for a question to be answered.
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
  // A zip archive has several patterns, and one is to be opened.
  struct ArchiveQuestion {
    Path archive;
    std::vector<std::string> patterns;
  };

  explicit FileCommands(Tab& tab) : tab_(tab) {}

  std::optional<Question>& question() { return question_; }
  std::optional<OverwriteQuestion>& overwriteQuestion() { return overwriteQuestion_; }
  std::optional<ArchiveQuestion>& archiveQuestion() { return archiveQuestion_; }

  void startAnew();
  // A .rule file is installed, and becomes the rule of the present pattern.
  void open(const Path& path);
  // `load` runs on the runner's thread. `file` is where saves are to go.
  void open(std::function<Loaded()> load, const std::optional<Path>& file);
  // Opens cells that the file does not hold yet.
  void openUnsaved(std::function<Loaded()> load, const std::optional<Path>& file, const Callback& onOpened);
  // Calls `close` later, if the jobs before it go well.
  void quit(Callback close);

  // Calls `onSaved` later, unless the file lacks something.
  void saveAs(const Path& path, const Callback& onSaved = {});
  // Calls `askForName` instead, if there is no file or its format cannot be written.
  void save(const Callback& askForName, const Callback& onSaved = {});
  void saveSelection(const Path& path);

 private:
  using Replace = std::function<void(Session&, const ProgressCallback&)>;

  void replaceDocument(const Replace& replace, const Callback& onReplaced = {}, bool discards = false);
  void warnIfBusy();
  void finishSave(bool whole, const Callback& onSaved);

  Tab& tab_;
  std::optional<Question> question_;
  std::optional<OverwriteQuestion> overwriteQuestion_;
  std::optional<ArchiveQuestion> archiveQuestion_;
};

}  // namespace vklife
