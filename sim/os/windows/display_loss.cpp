#include "sim/os/display_loss.hpp"

#include <utility>

#include "sim/os/windows/win32.hpp"

namespace vklife {

// GLFW drops WM_ENDSESSION, but every top-level window gets it, even a hidden one.
class DisplayLossHandler::Listener {
 public:
  explicit Listener(std::function<int()> lastWords) : lastWords_(std::move(lastWords)) {
    WNDCLASSW kind{};
    kind.lpfnWndProc = receive;
    kind.lpszClassName = L"vklife session";
    RegisterClassW(&kind);
    window_ = CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
    SetWindowLongPtrW(window_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(&lastWords_));
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() { DestroyWindow(window_); }

 private:
  static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM ending, LPARAM details) {
    if (message == WM_ENDSESSION && ending != 0) {
      const auto& lastWords =
          *reinterpret_cast<std::function<int()>*>(GetWindowLongPtrW(window, GWLP_USERDATA));
      TerminateProcess(GetCurrentProcess(), static_cast<UINT>(lastWords()));
    }
    return DefWindowProcW(window, message, ending, details);
  }

  std::function<int()> lastWords_;
  HWND window_;
};

DisplayLossHandler::DisplayLossHandler(std::function<int()> lastWords)
    : listener_(std::make_unique<Listener>(std::move(lastWords))) {}

DisplayLossHandler::~DisplayLossHandler() = default;

}  // namespace vklife
