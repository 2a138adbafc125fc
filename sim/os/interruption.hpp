#pragma once

#include <csignal>
#include <functional>
#include <thread>
#include <utility>
#include <vector>

namespace vklife {

// While it lives, Ctrl+C, SIGTERM and SIGHUP ask the program to stop. A second Ctrl+C ends it at once.
class Interruption {
 public:
  // `wake` is called on another thread when a request comes.
  explicit Interruption(std::function<void()> wake = {});
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  bool requested() const { return exitStatus() != 0; }
  // Returns 128 plus the number of the first signal, as shells do, or 0 if none has come.
  int exitStatus() const;

 private:
  std::vector<std::pair<int, decltype(SIG_DFL)>> previous_;
  std::jthread waker_;
};

}  // namespace vklife
