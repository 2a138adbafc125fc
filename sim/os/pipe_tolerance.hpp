#pragma once

#include <csignal>

namespace vklife {

// While it lives, writing to a pipe whose reader has left fails, and does not end the program.
class PipeTolerance {
 public:
  PipeTolerance() : previous_(std::signal(SIGPIPE, SIG_IGN)) {}
  PipeTolerance(const PipeTolerance&) = delete;
  PipeTolerance& operator=(const PipeTolerance&) = delete;
  ~PipeTolerance() { std::signal(SIGPIPE, previous_); }

 private:
  decltype(SIG_DFL) previous_;
};

}  // namespace vklife
