#include "app/cli/terminal.hpp"

#include <atomic>
#include <cstdio>

#include <unistd.h>

#include "sim/model/errors.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

void printMessage(const char* prefix, std::string_view text) {
  std::string lines = prefix;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines += printable(line) + '\n';
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  std::fputs(lines.c_str(), stderr);
}

// A signal handler can reach nothing but a static.
std::atomic<bool>& interrupted() {
  static constinit std::atomic<bool> flag = false;
  return flag;
}

void noteInterruption(int signal) {
  interrupted() = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void printNotice(std::string_view text) { printMessage("vklife: ", text); }

void printError(std::string_view text) { printMessage("vklife: error: ", text); }

void printResult(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw WriteError("cannot write to standard output");
  }
}

void Progress::show(const std::string& text) {
  if (clock_.seconds() < nextTime_ || isatty(STDERR_FILENO) == 0) return;
  nextTime_ = clock_.seconds() + 0.1;
  std::fprintf(stderr, "\r%s\x1b[K", text.c_str());
  shown_ = true;
}

void Progress::erase() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
  shown_ = false;
}

Interruption::Interruption() : previous_(std::signal(SIGINT, noteInterruption)) {}

Interruption::~Interruption() { std::signal(SIGINT, previous_); }

bool Interruption::requested() const { return interrupted(); }

}  // namespace vklife
