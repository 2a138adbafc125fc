#include "sim/os/message_box.hpp"

#include <vector>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

namespace vklife {

void showMessageBox(const std::string& title, const std::string& text, bool waits) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
#ifdef __APPLE__
  char** environ = *_NSGetEnviron();
  std::vector<std::vector<std::string>> commands{
      {"osascript", "-e", "on run argv", "-e",
       "display alert (item 1 of argv) message (item 2 of argv) as critical", "-e", "end run", title, text}};
#else
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  std::vector<std::vector<std::string>> commands{
      {"zenity", "--error", "--no-markup", "--width=480", "--title", title, "--text", text},
      {"kdialog", "--title", title, "--error", text},
      {"xmessage", "-title", title, "-center", "-geometry", "640x200", "-buttons", "Close", "-default",
       "Close", "-xrm", "*message.wrap: word", "-xrm", "*international: true", text}};
#endif
  for (std::vector<std::string>& command : commands) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) arguments[index] = command[index].data();
    pid_t box = 0;
    if (posix_spawnp(&box, arguments.front(), &files, nullptr, arguments.data(), environ) != 0) continue;
    if (waits) waitpid(box, nullptr, 0);
    break;
  }
  posix_spawn_file_actions_destroy(&files);
}

}  // namespace vklife
