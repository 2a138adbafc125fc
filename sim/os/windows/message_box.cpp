#include "sim/os/message_box.hpp"

#include "sim/os/windows/win32.hpp"

namespace vklife {

void showMessageBox(const std::string& title, const std::string& text, bool /*waits*/) {
  MessageBoxW(nullptr, wideOf(text).c_str(), wideOf(title).c_str(), MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

}  // namespace vklife
