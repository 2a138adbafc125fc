#include "app/storage/folders.hpp"

#include <cstdlib>

namespace vklife {
namespace {

std::filesystem::path folderOf(const char* variable, const char* belowHome) {
  for (const auto& [name, below] : {std::pair{variable, ""}, {"HOME", belowHome}}) {
    const char* folder = std::getenv(name);
    if (folder != nullptr && folder[0] == '/') return std::filesystem::path(folder) / below / "vklife";
  }
  return {};
}

}  // namespace

std::filesystem::path configFolder() { return folderOf("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path cacheFolder() { return folderOf("XDG_CACHE_HOME", ".cache"); }

std::shared_ptr<gpu::Device> withShaderCache(std::shared_ptr<gpu::Device> device) {
  if (const std::filesystem::path folder = cacheFolder(); !folder.empty())
    device->compiler().cacheIn(folder / "shaders");
  return device;
}

}  // namespace vklife
