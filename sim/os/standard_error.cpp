#include "sim/os/standard_error.hpp"

#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/os/descriptor.hpp"

namespace vklife {

void occupyClosedStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool standardErrorIsTerminal() { return ::isatty(STDERR_FILENO) != 0; }

bool standardErrorIsUnread() {
  if (standardErrorIsTerminal() || Descriptor("/dev/tty", O_RDONLY).isOpen()) return false;
  struct stat stream{};
  if (::fstat(STDERR_FILENO, &stream) != 0) return true;
  if (!S_ISREG(stream.st_mode)) return !S_ISFIFO(stream.st_mode);
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/fd/2", unknown)
      .filename()
      .string()
      .starts_with(".xsession-errors");
}

}  // namespace vklife
