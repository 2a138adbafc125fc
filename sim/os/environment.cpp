#include "sim/os/environment.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

namespace vklife {
namespace {

// The XDG convention says to ignore a relative path.
std::filesystem::path absolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

std::filesystem::path baseFolder(const char* variable, const char* belowHome) {
  if (std::filesystem::path chosen = absolutePathIn(variable); !chosen.empty()) return chosen;
  const std::filesystem::path home = homeFolder();
  return home.empty() ? home : home / belowHome;
}

}  // namespace

std::filesystem::path homeFolder() { return absolutePathIn("HOME"); }

std::filesystem::path configHome() { return baseFolder("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path cacheHome() { return baseFolder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path stateHome() { return baseFolder("XDG_STATE_HOME", ".local/state"); }

std::vector<std::filesystem::path> dataFolders() {
  const char* listed = std::getenv("XDG_DATA_DIRS");
  std::istringstream names(std::string(listed != nullptr ? listed : "") + ":/usr/local/share:/usr/share");
  std::vector<std::filesystem::path> folders;
  for (std::string name; std::getline(names, name, ':');) {
    if (name.starts_with('/')) folders.emplace_back(name);
  }
  return folders;
}

bool namesStandardOutput(const std::filesystem::path& path) {
  return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

void setVariableIfUnset(const char* name, const char* value) { ::setenv(name, value, 0); }

}  // namespace vklife
