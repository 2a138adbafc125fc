#pragma once

#include <string>
#include <string_view>

#include "sim/base/count.hpp"
#include "sim/base/stopwatch.hpp"

namespace vklife {

// The result ends with a line end, and has no other kind of control character.
std::string printableLines(std::string_view text);

// These write printable lines to standard error.
void printNotice(std::string_view text);
void printError(std::string_view text);

// Writes to standard output. Throws WriteError.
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
  double seconds() const { return clock_.seconds(); }

 private:
  Stopwatch clock_;
  double nextTime_ = 1;
  bool shown_ = false;
};

// Shows how far a run of this many generations from `start` has come.
void showGeneration(Progress& progress, std::string_view label, const Count& generation, const Count& start,
                    const Count& steps);

}  // namespace vklife
