#pragma once

#include <string>
#include <string_view>

#include "sim/base/stopwatch.hpp"

namespace vklife {

// With no control characters but line ends, and one of those last.
std::string printableLines(std::string_view text);

// To standard error, as printable lines.
void printNotice(std::string_view text);
void printError(std::string_view text);

// To standard output. Throws WriteError.
void printResult(std::string_view text);

// A line on a terminal that says how far a run has come, once it has lasted a second.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void show(const std::string& text);
  void erase();

 private:
  Stopwatch clock_;
  double nextTime_ = 1;
  bool shown_ = false;
};

}  // namespace vklife
