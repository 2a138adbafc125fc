#include "app/editor/file_commands.hpp"

#include <fstream>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

struct Replacement {
  bool done = false;
  BigRect cells{};
};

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

void FileCommands::replaceDocument(const Replace& replace, const Callback& onReplaced, bool discards) {
  tab_.runner().overtakeJobs();
  const auto work = [replace, discards](Session& session, const ProgressCallback& onProgress) {
    if (session.modified() && !discards) return Replacement{};
    replace(session, onProgress);
    return Replacement{true, interestingCellsOf(session)};
  };
  tab_.runner().ask({"Opening"}, work, [this, replace, onReplaced](const std::optional<Replacement>& answer) {
    if (!answer) return;
    if (answer->done) {
      tab_.navigator().fit(answer->cells);
      if (onReplaced) onReplaced();
    } else {
      question_ = {[=, this] { replaceDocument(replace, onReplaced, true); },
                   [=, this] { replaceDocument(replace, onReplaced); }};
    }
  });
}

void FileCommands::startAnew() {
  replaceDocument([](Session& session, const ProgressCallback& /*onProgress*/) { session.startAnew(); });
}

void FileCommands::open(const Path& path) {
  if (lowercase(textOf(path.extension())) == ".rule") {
    tab_.runner().ask([path](Session& session) {
      std::ifstream file(path, std::ios::binary);
      adoptRuleFile(session, readRuleText(file, textOf(path)), textOf(path));
    });
    return;
  }
  try {
    if (std::vector<std::string> patterns = patternsInArchive(path); patterns.size() > 1) {
      archiveQuestion_ = {path, std::move(patterns)};
      return;
    }
  } catch (const InputError& error) {
    return tab_.tell({Message::Kind::Error, fmt::format("{}: {}", printable(textOf(path)), error.what())});
  }
  const Overrides overrides{std::nullopt, std::nullopt, std::nullopt, {tab_.ruleFolders()}};
  replaceDocument([path, overrides](Session& session, const ProgressCallback& onProgress) {
    session.open([&] { return loadDocument(path, overrides, onProgress); }, archiveOf(path).value_or(path));
  });
}

void FileCommands::open(std::function<Loaded()> load, const std::optional<Path>& file) {
  replaceDocument([load = std::move(load), file](Session& session, const ProgressCallback& /*onProgress*/) {
    session.open(load, file);
  });
}

void FileCommands::openUnsaved(std::function<Loaded()> load, const std::optional<Path>& file,
                               const Callback& onOpened) {
  const auto recover = [load = std::move(load), file](Session& session,
                                                      const ProgressCallback& /*onProgress*/) {
    session.open(load, file);
    session.noteRecovered();
  };
  replaceDocument(recover, onOpened);
}

void FileCommands::quit(Callback close) {
  tab_.runner().overtakeJobs();
  tab_.runner().afterwards([this, close = std::move(close), errors = tab_.errors()] {
    if (tab_.status().modified) {
      question_ = {close, [this, close] { quit(close); }};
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
