#include "app/editor/file_commands.hpp"

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

struct OwnFileSave {
  // The path is empty if there is no file that can be written.
  std::filesystem::path path{};
  // If there is a hazard, nothing was saved.
  std::string hazard{};
  bool whole = false;
};

bool hasWritableFormat(const std::filesystem::path& path) {
  try {
    outputFormatOf(path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

OwnFileSave saveToOwnFile(Session& session) {
  const std::optional<FileBinding>& file = session.file();
  if (!file || !hasWritableFormat(file->path())) return {};
  OwnFileSave save{file->path(), file->hazard()};
  save.whole = save.hazard.empty() && session.save(save.path);
  return save;
}

}  // namespace

void FileCommands::confirmClosing(Callback close) {
  tab_.runner().overtakeJobs();
  tab_.runner().afterwards([this, close = std::move(close), errors = tab_.errors()] {
    if (tab_.status().modified) {
      question_ = {close, [this, close] { confirmClosing(close); }};
    } else if (tab_.errors() == errors) {
      close();
    }
  });
}

void FileCommands::warnIfBusy() {
  if (const std::optional<JobProgress> progress = tab_.runner().progress(); progress && !progress->ofRun) {
    tab_.tell({Message::Kind::Notice, fmt::format("The save waits for the work under way{}.",
                                                  progress->cancellable ? ", which Esc stops" : "")});
  }
}

void FileCommands::finishSave(bool whole, const Callback& onSaved) {
  if (!onSaved) return;
  if (whole) return onSaved();
  // The callback would close the document before the user had read what the file lacks.
  tab_.tell({Message::Kind::Notice, "The pattern stays open, so that you can act on that first."});
}

void FileCommands::saveAs(const Path& path, const Callback& onSaved) {
  warnIfBusy();
  tab_.runner().ask([path](Session& session) { return session.save(path); },
                    [this, onSaved](std::optional<bool> whole) {
                      if (whole) finishSave(*whole, onSaved);
                    });
}

void FileCommands::save(const Callback& askForName, const Callback& onSaved) {
  warnIfBusy();
  tab_.runner().ask(saveToOwnFile, [this, askForName, onSaved](const std::optional<OwnFileSave>& answer) {
    if (!answer) return;
    if (answer->path.empty()) {
      askForName();
    } else if (!answer->hazard.empty()) {
      overwriteQuestion_ = {answer->hazard, [this, path = answer->path, onSaved] { saveAs(path, onSaved); },
                            askForName};
    } else {
      finishSave(answer->whole, onSaved);
    }
  });
}

void FileCommands::saveSelection(const Path& path) {
  tab_.runner().ask([path](Session& session) {
    Document document = session.timeline().documentOf(session.canvas().copy().cells);
    document.metadata = {};
    for (std::string& notice : saveDocument(path, document)) session.notify(std::move(notice));
    session.notify(fmt::format("Saved the selection as {}.", textOf(path.filename())));
  });
}

}  // namespace vklife
