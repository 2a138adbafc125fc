#include "app/storage/stored_file.hpp"

#include <array>
#include <charconv>
#include <fstream>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

std::string setAside(const std::filesystem::path& path) {
  const std::filesystem::path aside = std::filesystem::path(path) += ".damaged";
  std::error_code error;
  std::filesystem::rename(path, aside, error);
  return error ? "." : fmt::format("; it is now {}.", textOf(aside.filename()));
}

bool isOfLaterRelease(const std::filesystem::path& path, std::string_view header) {
  const std::string_view name = header.substr(0, header.rfind(' ') + 1);
  const auto versionIn = [&](std::string_view line) {
    int version = 0;
    if (const std::size_t at = line.find(name); at != std::string_view::npos)
      std::from_chars(line.data() + at + name.size(), line.data() + line.size(), version);
    return version;
  };
  std::array<char, 64> line{};
  std::ifstream(path).getline(line.data(), line.size());
  return versionIn(line.data()) > versionIn(header);
}

void writeStoredFile(const std::filesystem::path& path, std::string_view header,
                     const std::function<void(std::ostream&)>& writeRest) {
  if (isOfLaterRelease(path, header))
    throw WriteError(fmt::format("{} belongs to a later version of vklife", textOf(path)));
  std::error_code reportedByTheWrite;
  std::filesystem::create_directories(path.parent_path(), reportedByTheWrite);
  writeAtomically(path, [&](std::ostream& file) { writeRest(file << header << '\n'); });
}

std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (code < ' ' || byte == '%') {
      text += fmt::format("%{:02X}", code);
    } else {
      text += byte;
    }
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string bytes;
  for (; !text.empty(); text.remove_prefix(1)) {
    auto code = static_cast<unsigned char>(text.front());
    const bool coded = code == '%' && text.size() >= 3 &&
                       std::from_chars(&text[1], &text[1] + 2, code, 16).ptr == &text[1] + 2;
    bytes += coded ? static_cast<char>(code) : text.front();
    if (coded) text.remove_prefix(2);
  }
  return bytes;
}

}  // namespace vklife
