#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace vklife {

// A program from the PATH that reads what vklife writes to it. No shell is involved, and a Ctrl+C at the
// terminal does not reach it. If it has not finished, it is killed with this object.
class ChildProcess {
 public:
  // The first argument names the program, and none may hold a quotation mark. All that it prints goes to
  // `log`. Throws std::system_error.
  ChildProcess(std::vector<std::string> arguments, const std::filesystem::path& log);
  ~ChildProcess();

  // Returns false if the program no longer reads.
  bool write(std::span<const std::byte> bytes);
  // Ends the program's input, waits for it, and returns whether it succeeded. Call it once at most.
  bool finish();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace vklife
