#pragma once

#include "app/ui/app_state.hpp"

// What needs a file's name from the user first.
namespace vklife {

void askToOpen(AppState& app);
// Only if it has no file yet.
void saveOrAsk(AppState& app, const Callback& onSaved = {});
void askToSaveAs(AppState& app, const Callback& onSaved = {});
void askToSaveSelection(AppState& app);
// Suggests a name beside the open file.
void askToExport(AppState& app, const char* title, const char* extension, FileDialog::Accept accept);

}  // namespace vklife
