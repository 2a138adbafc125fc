#pragma once

#include <memory>
#include <string>
#include <vector>

namespace vklife {

// Makes the process behave alike on every system while it lives: the standard streams carry plain bytes, a
// terminal shows UTF-8, and a write that cannot be made fails with an error.
class ProcessSetup {
 public:
  ProcessSetup(int argc, const char* const* argv);
  ~ProcessSetup();

  // The arguments are UTF-8, and the first is the program's name.
  const std::vector<std::string>& arguments() const { return arguments_; }

 private:
  struct Previous;
  std::unique_ptr<Previous> previous_;
  std::vector<std::string> arguments_;
};

// While it lives, writing to a pipe whose reader has left fails, and does not end the program.
class PipeTolerance {
 public:
  PipeTolerance();
  ~PipeTolerance();

 private:
  struct Previous;
  std::unique_ptr<Previous> previous_;
};

bool standardErrorIsTerminal();

// A Windows program that opens no console has no standard error, unless its caller has supplied one.
bool standardErrorIsMissing();

// Guesses whether nobody will read standard error, which is how file managers start programs.
bool standardErrorIsUnread();

}  // namespace vklife
