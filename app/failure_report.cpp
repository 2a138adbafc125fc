#include "app/failure_report.hpp"

#include <algorithm>
#include <ctime>
#include <ostream>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/cli/terminal.hpp"
#include "app/storage/folders.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/os/message_box.hpp"
#include "sim/os/paths.hpp"
#include "sim/os/process.hpp"

namespace vklife {

FailureReport::FailureReport(std::span<const std::string> arguments)
    : arguments_(arguments),
      askedForErrorWindow_(std::ranges::count(arguments, std::string_view(kErrorWindowFlag)) > 0) {}

void FailureReport::deliver(std::string_view message) const {
  printError(message);
  if (!expectsWindow_ && !askedForErrorWindow_ && !standardErrorIsMissing()) return;
  const std::string text =
      fmt::format("vklife had to stop.\n\n{}\n{}", printableLines(message), log(message));
  // A desktop may end whatever a launched program leaves behind, so that program waits for the box. Otherwise
  // the guess that nobody reads standard error may be wrong, and a script must not be kept waiting.
  if (askedForErrorWindow_ || standardErrorIsUnread())
    showMessageBox("vklife: error", text, askedForErrorWindow_);
}

std::string FailureReport::log(std::string_view message) const {
  const std::filesystem::path folder = stateFolder();
  if (folder.empty()) return {};
  const std::filesystem::path path = folder / "last-error.log";
  std::error_code leftToTheWrite;
  std::filesystem::create_directories(folder, leftToTheWrite);
  try {
    writeAtomically(path, [&](std::ostream& output) {
      output << fmt::format("vklife {}, {:%F %T} UTC\nCommand:", VKLIFE_VERSION,
                            fmt::gmtime(std::time(nullptr)));
      for (const std::string& argument : arguments_) output << ' ' << printable(argument);
      output << '\n' << printableLines(message);
    });
  } catch (const WriteError&) {
    return {};
  }
  return fmt::format("This message is also in {}", printable(textOf(path)));
}

}  // namespace vklife
