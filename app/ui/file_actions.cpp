#include "app/ui/file_actions.hpp"

namespace vklife {
namespace {

// Suggests a path beside the open file, or else beside the most recent one.
std::filesystem::path suggestion(const AppState& app, const char* name) {
  const auto& recent = app.settings.recentFiles;
  std::filesystem::path beside =
      app.workspace.tab.status().file.value_or(recent.empty() ? "" : recent.front());
  std::error_code ignored;
  return std::filesystem::exists(beside.parent_path(), ignored) ? beside.replace_filename(name) : name;
}

}  // namespace

void askToOpen(AppState& app) {
  app.fileDialog.ask(FileDialog::Purpose::Open, "Open", suggestion(app, ""),
                     [&app](const auto& path) { app.workspace.files.open(path); });
}

void saveOrAsk(AppState& app, const Callback& onSaved) {
  app.workspace.files.save([&app, onSaved] { askToSaveAs(app, onSaved); }, onSaved);
}

void askToSaveAs(AppState& app, const Callback& onSaved) {
  app.fileDialog.ask(FileDialog::Purpose::Save, "Save as",
                     app.workspace.tab.status().file.value_or(suggestion(app, "pattern.rle")),
                     [&app, onSaved](const auto& path) { app.workspace.files.saveAs(path, onSaved); });
}

void askToSaveSelection(AppState& app) {
  app.workspace.tab.runner().ask(
      [](Session& session) { session.canvas().requiredSelection(); },
      [&app](bool selected) {
        if (!selected) return;
        app.fileDialog.ask(FileDialog::Purpose::Save, "Save the selection", suggestion(app, "selection.rle"),
                           [&app](const auto& path) { app.workspace.files.saveSelection(path); });
      });
}

void askToExport(AppState& app, const char* title, const char* extension, FileDialog::Accept accept) {
  app.fileDialog.ask(
      FileDialog::Purpose::Export, title,
      app.workspace.tab.status().file.value_or(suggestion(app, "pattern")).replace_extension(extension),
      std::move(accept));
}

}  // namespace vklife
