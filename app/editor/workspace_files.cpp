// How a Workspace opens and saves, and asks before edits are lost.

#include <fmt/format.h>

#include "app/editor/workspace.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"

namespace vklife {
namespace {

bool hasWritableFormat(const std::filesystem::path& path) {
  try {
    outputFormatOf(path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

void Workspace::unlessUnsaved(const Command& command) {
  runner_.overtakeJobs();
  post([this, command](Session& session) {
    if (session.filing.modified(session.simulation.cursor())) {
      later([this, command] {
        question_ = {[this, command] { post(command); }, [this, command] { unlessUnsaved(command); }};
      });
    } else {
      command(session);
    }
  });
}

// On the runner's thread.
void Workspace::noteNewUniverse(Session& session, std::optional<FileBinding> file) {
  session.editing.forgetSteps();
  session.filing = {std::move(file), session.simulation.cursor()};
  runner_.setRunning(false);
  fitAfter(session.simulation);
}

// On the runner's thread.
void Workspace::begin(Session& session, const std::function<Loaded()>& load,
                      const std::optional<std::filesystem::path>& path) {
  std::optional<FileBinding> file(path);
  Loaded loaded = load();
  if (file) file->noteReading(loaded.notices);
  session.simulation.open({std::move(loaded.document)});
  for (std::string& notice : loaded.notices) notify(std::move(notice));
  noteNewUniverse(session, std::move(file));
}

void Workspace::startAnew() {
  unlessUnsaved([this](Session& session) {
    session.simulation.startAnew();
    noteNewUniverse(session, std::nullopt);
  });
}

void Workspace::open(const std::filesystem::path& path) {
  open([path] { return loadDocument(path); }, path);
}

void Workspace::open(std::function<Loaded()> load, const std::optional<std::filesystem::path>& file) {
  unlessUnsaved([this, load = std::move(load), file](Session& session) { begin(session, load, file); });
}

void Workspace::openUnsaved(std::function<Loaded()> load, const std::optional<std::filesystem::path>& file,
                            Callback onOpened) {
  unlessUnsaved([this, load = std::move(load), file, onOpened = std::move(onOpened)](Session& session) {
    begin(session, load, file);
    session.filing.saved.reset();
    if (session.filing.file) session.filing.file->noteUnread();
    later([this, onOpened] {
      status_.modified = true;
      onOpened();
    });
  });
}

void Workspace::quit(Callback close) {
  runner_.overtakeJobs();
  afterwards([this, close = std::move(close), errors = errors_] {
    if (status_.modified) {
      question_ = {close, [this, close] { quit(close); }};
    } else if (errors_ == errors) {
      close();
    }
  });
}

// On the runner's thread.
void Workspace::write(Session& session, const std::filesystem::path& path, const Callback& onSaved) {
  const auto [now, end] = session.simulation.cursor();
  Notices notices = saveDocument(path, session.simulation.document());
  if (end.event != now.event) notices.emplace_back("Edits further along the timeline are not in this file.");
  session.filing = {FileBinding(path), Cursor{now, now}};
  notify(fmt::format("Saved {} at generation {}.", path.filename().string(), now.generation));
  for (const std::string& notice : notices) notify(notice);
  if (!onSaved) return;
  // It would close the universe before the notices were read, and the file may lack something.
  if (notices.empty()) {
    later(onSaved);
  } else {
    notify("The pattern stays open, so that you can act on that first.");
  }
}

void Workspace::returnToLastEdit(Callback onArrived) {
  interrupt();
  launch("Replaying",
         [this, onArrived = std::move(onArrived)](Session& session, const ProgressCallback& onProgress) {
           const TimePoint edit = session.simulation.lastEdit();
           session.editing.goTo(edit.generation, onProgress);
           if (session.simulation.now() == edit) later(onArrived);
         });
}

void Workspace::postSave(Command command) {
  if (const std::optional<JobProgress> progress = runner_.progress()) {
    tell({Message::Kind::Notice, fmt::format("The save waits for the work under way{}.",
                                             progress->cancellable ? ", which Esc stops" : "")});
  }
  post(std::move(command));
}

void Workspace::saveAs(const std::filesystem::path& path, Callback onSaved) {
  postSave([this, path, onSaved = std::move(onSaved)](Session& session) { write(session, path, onSaved); });
}

void Workspace::save(Callback askForName, Callback onSaved) {
  postSave([this, askForName = std::move(askForName), onSaved = std::move(onSaved)](Session& session) {
    const std::optional<FileBinding> file = session.filing.file;
    if (!file || !hasWritableFormat(file->path())) {
      later(askForName);
    } else if (std::string hazard = file->hazard(); !hazard.empty()) {
      const Callback overwrite = [this, path = file->path(), onSaved] { saveAs(path, onSaved); };
      later([this, question = OverwriteQuestion{std::move(hazard), overwrite, askForName}] {
        overwriteQuestion_ = question;
      });
    } else {
      write(session, file->path(), onSaved);
    }
  });
}

void Workspace::saveSelection(const std::filesystem::path& path) {
  post([this, path](Session& session) {
    Document document = session.simulation.documentOf(session.editing.copy().cells);
    document.metadata = {};
    for (std::string& notice : saveDocument(path, document)) notify(std::move(notice));
    notify(fmt::format("Saved the selection as {}.", path.filename().string()));
  });
}

std::string Workspace::documentName() const {
  if (status_.file) return printable(status_.file->filename().string());
  const std::string& name = status_.context->metadata.name;
  return name.empty() ? "Untitled" : printable(utf8Prefix(name, 200));
}

std::string Workspace::title() const {
  return fmt::format("{}{} - vklife", status_.modified ? "*" : "", documentName());
}

}  // namespace vklife
