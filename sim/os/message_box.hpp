#pragma once

#include <string>

namespace vklife {

// Shows an error in the desktop's own message box, if it has one. Unless this `waits` for the user to close
// the box, the box outlives the program and holds none of its streams open. On Windows it always waits.
void showMessageBox(const std::string& title, const std::string& text, bool waits);

}  // namespace vklife
