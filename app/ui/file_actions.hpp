#pragma once

#include "app/ui/app_state.hpp"

namespace vklife {

void askToOpen(AppState& app);
// Asks for a name only if the document has no file that can be written.
void saveOrAsk(AppState& app, const Callback& onSaved = {});
void askToSaveAs(AppState& app, const Callback& onSaved = {});
void askToSaveSelection(AppState& app);
void askToExport(AppState& app, const char* title, const char* extension, FileDialog::Accept accept);

}  // namespace vklife
