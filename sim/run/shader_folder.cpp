#include "sim/run/shader_folder.hpp"

#include <fstream>
#include <optional>
#include <sstream>

#include <fmt/format.h>

#include "sim/model/errors.hpp"

namespace vklife {
namespace {

// Adds `name` and what it includes, each from `find` if that has it.
template <typename Find>
void collect(const std::string& name, const Find& find, gpu::ShaderFiles& files) {
  if (files.contains(name)) return;
  const std::optional<std::string> text = find(name);
  if (!text) return;
  files.emplace(name, *text);
  constexpr std::string_view kInclude = "#include \"";
  for (std::size_t at = text->find(kInclude); at != std::string::npos; at = text->find(kInclude, at)) {
    at += kInclude.size();
    collect(text->substr(at, text->find('"', at) - at), find, files);
  }
}

// The cell engine's shaders, taken from `folder` where it has them.
gpu::ShaderFiles collectFrom(const std::optional<std::filesystem::path>& folder) {
  const gpu::ShaderFiles builtIn = gpu::builtInShaders();
  const auto find = [&](const std::string& name) -> std::optional<std::string> {
    if (std::ifstream file(folder ? *folder / name : std::filesystem::path(), std::ios::binary); file) {
      std::ostringstream bytes;
      bytes << file.rdbuf();
      const std::string text = bytes.str();
      // Some editors add a byte order mark, which GLSL does not allow.
      return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
    }
    const auto found = builtIn.find(name);
    return found == builtIn.end() ? std::nullopt : std::optional(found->second);
  };
  gpu::ShaderFiles files;
  for (const char* kernel : {"game_of_life.comp", "activate_random_neighbors.comp"})
    collect(kernel, find, files);
  return files;
}

}  // namespace

gpu::ShaderFiles editableShaders() { return collectFrom(std::nullopt); }

gpu::ShaderFiles readEditedShaders(const std::filesystem::path& folder) {
  if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
    throw InputError(fmt::format("{} is not a folder", folder.string()));
  }
  const gpu::ShaderFiles builtIn = gpu::builtInShaders();
  gpu::ShaderFiles files = collectFrom(folder);
  std::erase_if(files, [&](const auto& file) {
    const auto original = builtIn.find(file.first);
    return original != builtIn.end() && original->second == file.second;
  });
  return files;
}

void copyShadersTo(const std::filesystem::path& folder) {
  for (const auto& [name, text] : editableShaders()) {
    const std::filesystem::path path = folder / name;
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored)) continue;
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!(file << text).flush()) throw WriteError(fmt::format("cannot write {}", path.string()));
  }
}

}  // namespace vklife
