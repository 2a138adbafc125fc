#pragma once

#include <filesystem>

namespace vklife {

// Returns an empty path if the folder is empty.
std::filesystem::path pathIn(const std::filesystem::path& folder, const char* name);

// These are vklife's own folders by the XDG convention. They are empty if the user has no home.
std::filesystem::path configFolder();
std::filesystem::path cacheFolder();
std::filesystem::path stateFolder();

}  // namespace vklife
