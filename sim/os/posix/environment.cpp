#include "sim/os/environment.hpp"

#include <cstdlib>
#include <sstream>
#include <string>

#include "sim/os/platform.hpp"

namespace vklife {
namespace {

// The XDG convention says to ignore a relative path.
std::filesystem::path absolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

std::filesystem::path baseFolder(const char* variable, const char* onLinux, const char* onMacOs) {
  if (std::filesystem::path chosen = absolutePathIn(variable); !chosen.empty()) return chosen;
  const std::filesystem::path home = homeFolder();
  return home.empty() ? home : home / (kPlatform == Platform::MacOs ? onMacOs : onLinux);
}

}  // namespace

std::filesystem::path homeFolder() { return absolutePathIn("HOME"); }

std::filesystem::path configHome() {
  return baseFolder("XDG_CONFIG_HOME", ".config", "Library/Application Support");
}

std::filesystem::path cacheHome() { return baseFolder("XDG_CACHE_HOME", ".cache", "Library/Caches"); }

std::filesystem::path stateHome() {
  return baseFolder("XDG_STATE_HOME", ".local/state", "Library/Application Support");
}

std::vector<std::filesystem::path> dataFolders() {
  const char* listed = std::getenv("XDG_DATA_DIRS");
  const char* usual = kPlatform == Platform::MacOs ? ":/Applications:/opt/homebrew/share:/usr/local/share"
                                                   : ":/usr/local/share:/usr/share";
  std::istringstream names(std::string(listed != nullptr ? listed : "") + usual);
  std::vector<std::filesystem::path> folders;
  for (std::string name; std::getline(names, name, ':');) {
    if (name.starts_with('/')) folders.emplace_back(name);
  }
  return folders;
}

std::vector<Place> places() {
  std::vector<Place> found;
  if (const std::filesystem::path home = homeFolder(); !home.empty()) {
    found.push_back({"Home", home});
    for (const char* name : {"Desktop", "Documents", "Downloads"}) found.push_back({name, home / name});
  }
  found.push_back({"Drives", kPlatform == Platform::MacOs ? "/Volumes" : "/media"});
  found.push_back({"Computer", "/"});
  std::error_code unknown;
  std::erase_if(found,
                [&](const Place& place) { return !std::filesystem::is_directory(place.folder, unknown); });
  return found;
}

void setVariableIfUnset(const char* name, const char* value) { ::setenv(name, value, 0); }

}  // namespace vklife
