#include "app/cli/terminal.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/os/process.hpp"

namespace vklife {

std::string printableLines(std::string_view text) {
  std::string lines;
  while (!text.empty()) lines += printable(takeLine(text)) + '\n';
  return lines;
}

void printNotice(std::string_view text) { std::fputs(("vklife: " + printableLines(text)).c_str(), stderr); }

void printError(std::string_view text) {
  std::fputs(("vklife: error: " + printableLines(text)).c_str(), stderr);
}

void printResult(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw WriteError("cannot write to standard output");
  }
}

void Progress::show(const std::string& text) {
  if (clock_.seconds() < nextTime_ || !standardErrorIsTerminal()) return;
  nextTime_ = clock_.seconds() + 0.1;
  std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
  shown_ = true;
}

void Progress::erase() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

void showGeneration(Progress& progress, std::string_view label, const Count& generation, const Count& start,
                    const Count& steps) {
  progress.show(fmt::format("{} {} of {}  {}", label, abridged(generation), abridged(start + steps),
                            describeTimeLeft(shareOf(generation - start, steps), progress.seconds())));
}

}  // namespace vklife
