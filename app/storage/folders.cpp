#include "app/storage/folders.hpp"

#include "sim/os/environment.hpp"

namespace vklife {

std::filesystem::path pathIn(const std::filesystem::path& folder, const char* name) {
  return folder.empty() ? folder : folder / name;
}

std::filesystem::path configFolder() { return pathIn(configHome(), "vklife"); }

std::filesystem::path cacheFolder() { return pathIn(cacheHome(), "vklife"); }

std::filesystem::path stateFolder() { return pathIn(stateHome(), "vklife"); }

}  // namespace vklife
