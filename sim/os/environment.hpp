#pragma once

#include <filesystem>
#include <vector>

namespace vklife {

// Empty if the user has none.
std::filesystem::path homeFolder();

// Where the user's programs keep their own folders, by the XDG convention; empty if the user has no home.
std::filesystem::path configHome();
std::filesystem::path cacheHome();
std::filesystem::path stateHome();

// Where installed programs keep their data, the most preferred first.
std::vector<std::filesystem::path> dataFolders();

// Whether the path is the system's name for it, such as /dev/stdout.
bool namesStandardOutput(const std::filesystem::path& path);

void setVariableIfUnset(const char* name, const char* value);

}  // namespace vklife
