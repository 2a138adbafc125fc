#pragma once

#include <span>
#include <string>

#include "app/ui/app_state.hpp"

namespace vklife {

// The small modal windows: the questions about unsaved and recovered work, and each Dialog.
class Dialogs {
 public:
  explicit Dialogs(AppState& app) : app_(app) {}

  // Returns whether a dialog is open, or about to be.
  bool wanted() const;
  // `keys` were pressed since the last frame, while a popup was open.
  void draw(std::span<const std::string> keys);

 private:
  struct Choice {
    const char* caption;
    const char* key;
  };

  // Draws a row of buttons with the first lit. Choosing one closes the dialog and returns its index.
  std::optional<std::size_t> choose(std::initializer_list<Choice> choices, bool firstAllowed = true);
  void drawUnsaved(const FileCommands::Question& question);
  void drawOverwrite(const FileCommands::OverwriteQuestion& question);
  void drawArchive(const FileCommands::ArchiveQuestion& question);
  void drawRecovery(const Autosave& orphan);
  void drawGoTo();
  void drawDescription();
  void drawRecording();

  AppState& app_;
  std::span<const std::string> keys_;
  std::size_t pattern_ = 0;
  std::string generation_;
  Metadata metadata_;
  std::string comments_;
  int frames_ = 100;
  int every_ = 1;
  int framesPerSecond_ = 25;
};

}  // namespace vklife
