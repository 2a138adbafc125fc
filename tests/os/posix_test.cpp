#include <csignal>
#include <cstdlib>
#include <fstream>
#include <functional>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/os/file_lock.hpp"
#include "sim/os/posix/descriptor.hpp"
#include "sim/os/replace_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vklife {
namespace {

// Whether a copy of the process got as far as the kill in `job`.
bool killedWhile(const std::function<void()>& job) {
  const pid_t child = ::fork();
  if (child == 0) {
    try {
      job();
    } catch (...) {
      std::_Exit(EXIT_FAILURE);
    }
    std::_Exit(EXIT_SUCCESS);
  }
  int status = 0;
  return ::waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

TEST_CASE("A kill in mid-write leaves the old file whole, and nothing beside it") {
  const ScratchFolder folder;
  std::ofstream(folder / "a.rle") << "3o!";
  REQUIRE(killedWhile([&] {
    replaceFile(folder / "a.rle", [](std::ostream& output) {
      output << std::string(200'000, 'o') << std::flush;
      std::raise(SIGKILL);
    });
  }));
  CHECK(contentsOf(folder / "a.rle") == "3o!");
#ifdef O_TMPFILE
  const bool allowsNamelessFiles = Descriptor(folder / ".", O_WRONLY | O_TMPFILE, 0600).isOpen();
  CHECK(folder.files() == (allowsNamelessFiles ? 1 : 2));
#endif
}

TEST_CASE("A lock ends with its process") {
  const ScratchFolder folder;
  REQUIRE(killedWhile([&] {
    if (const std::optional<FileLock> lock = FileLock::tryAcquire(folder / "lock")) std::raise(SIGKILL);
  }));
  CHECK(FileLock::tryAcquire(folder / "lock"));
}

}  // namespace
}  // namespace vklife
