#include "app/cli/population_file.hpp"

#include <cerrno>
#include <iostream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "app/cli/options.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

PopulationFile::PopulationFile(std::filesystem::path path, bool appends, const Count& start)
    : path_(std::move(path)) {
  if (!appends) return;
  if (isStandardStream(path_) || isDevice(path_)) {
    // A stream cannot be read back, so the earlier run is taken to have ended where this one starts.
    hasHeader_ = true;
    resumesAfter_ = start;
  } else {
    findEnd(start);
  }
}

void PopulationFile::findEnd(const Count& start) {
  std::ifstream file(path_, std::ios::binary);
  std::uint64_t number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    const std::size_t comma = line.find(',');
    const std::optional<Count> generation = Count::parse(trimmed(std::string_view(line).substr(0, comma)));
    const bool isRow = generation && comma != std::string::npos;
    // A last row with no line end may have been cut short, so it is dropped if this run reaches it again.
    if (file.eof() && hasHeader_ && generation && (!isRow || *generation >= start)) return;
    if (!hasHeader_ ? !trimmed(line).ends_with(kPopulationCsvHeader) : !isRow && !trimmed(line).empty()) {
      throw InputError(fmt::format("--csv-append: {}:{}: expected {} in place of {}", textOf(path_), number,
                                   kPopulationCsvHeader, inQuotes(line)));
    }
    if (isRow) resumesAfter_ = generation;
    hasHeader_ = true;
    lineEnded_ = !file.eof();
    keptBytes_ += line.size() + (lineEnded_ ? 1 : 0);
  }
}

void PopulationFile::add(std::span<const PopulationSample> samples) {
  const bool toFile = !isStandardStream(path_);
  std::ostream& output = toFile ? file_ : std::cout;
  if (toFile && !file_.is_open()) {
    std::error_code leftToTheWrite;
    if (keptBytes_ > 0) std::filesystem::resize_file(path_, keptBytes_, leftToTheWrite);
    file_.open(path_, std::ios::binary | (hasHeader_ ? std::ios::app : std::ios::trunc));
    if (!lineEnded_) file_ << '\n';
  }
  if (!std::exchange(hasHeader_, true)) writePopulationCsv(output, {});
  for (const PopulationSample& sample : samples) appendPopulationCsv(output, sample);
  if (output.flush()) return;
  const std::string cause = std::generic_category().message(errno);
  throw WriteError(
      fmt::format("cannot write {}: {}", toFile ? printable(textOf(path_)) : "to standard output", cause));
}

}  // namespace vklife
