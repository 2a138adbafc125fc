#include "sim/os/interruption.hpp"

#include <atomic>
#include <mutex>
#include <utility>

#include "sim/os/windows/win32.hpp"

namespace vklife {
namespace {

// Windows calls the handler on a new thread, and passes it no context.
struct Request {
  std::atomic<int> status = 0;
  std::atomic<bool> hadCtrlC = false;
  std::mutex mutex;
  std::function<void()> wake;
};

Request& request() {
  static Request only;
  return only;
}

BOOL WINAPI noteEvent(DWORD event) {
  if (event == CTRL_C_EVENT && request().hadCtrlC.exchange(true)) TerminateProcess(GetCurrentProcess(), 130);
  int none = 0;
  request().status.compare_exchange_strong(none, event == CTRL_C_EVENT       ? 130
                                                 : event == CTRL_BREAK_EVENT ? 143
                                                                             : 129);
  if (const std::scoped_lock lock(request().mutex); request().wake) request().wake();
  // Once the console is closed, the program ends when this returns, or else after about five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

struct Interruption::Handlers {
  Handlers() { SetConsoleCtrlHandler(noteEvent, TRUE); }
  Handlers(const Handlers&) = delete;
  Handlers& operator=(const Handlers&) = delete;
  ~Handlers() {
    // Removing the handler would wait for a call of it that never returns.
    if (request().status != 129) SetConsoleCtrlHandler(noteEvent, FALSE);
  }
};

Interruption::Interruption(std::function<void()> wake) : handlers_(std::make_unique<Handlers>()) {
  const std::scoped_lock lock(request().mutex);
  request().wake = std::move(wake);
}

Interruption::~Interruption() {
  const std::scoped_lock lock(request().mutex);
  request().wake = nullptr;
}

int Interruption::exitStatus() const { return request().status; }

}  // namespace vklife
