#pragma once

#include <filesystem>
#include <vector>

namespace vklife {

// The path is empty if the user has no home.
std::filesystem::path homeFolder();

// These follow the XDG convention, and are empty if the user has no home.
std::filesystem::path configHome();
std::filesystem::path cacheHome();
std::filesystem::path stateHome();

// Installed programs keep their data in these folders, the most preferred first.
std::vector<std::filesystem::path> dataFolders();

// Recognises the system's names for standard output, such as /dev/stdout.
bool namesStandardOutput(const std::filesystem::path& path);

void setVariableIfUnset(const char* name, const char* value);

}  // namespace vklife
