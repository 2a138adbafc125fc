#include "sim/os/process.hpp"

#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/os/posix/descriptor.hpp"

namespace vklife {

struct ProcessSetup::Previous {
  // This makes a write past the user's limit on file sizes fail as on a full disk.
  void (*fileSizeHandler)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

ProcessSetup::ProcessSetup(int argc, const char* const* argv)
    : previous_(std::make_unique<Previous>()), arguments_(argv, argv + argc) {
  // A standard stream that was closed would give its number to the next file opened, and so write into that
  // file. Each such place is filled with one that cannot be used.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

ProcessSetup::~ProcessSetup() { std::signal(SIGXFSZ, previous_->fileSizeHandler); }

struct PipeTolerance::Previous {
  void (*handler)(int) = std::signal(SIGPIPE, SIG_IGN);
};

PipeTolerance::PipeTolerance() : previous_(std::make_unique<Previous>()) {}

PipeTolerance::~PipeTolerance() { std::signal(SIGPIPE, previous_->handler); }

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) != 0; }

bool standardErrorIsMissing() { return false; }

// The stream is unread if the program has no terminal, and it is no pipe and no file but the desktop's log.
bool standardErrorIsUnread() {
  if (standardErrorIsTerminal() || Descriptor("/dev/tty", O_RDONLY).isOpen()) return false;
  struct stat stream{};
  if (::fstat(STDERR_FILENO, &stream) != 0) return true;
  if (!S_ISREG(stream.st_mode)) return !S_ISFIFO(stream.st_mode);
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/fd/2", unknown)
      .filename()
      .native()
      .starts_with(".xsession-errors");
}

}  // namespace vklife
