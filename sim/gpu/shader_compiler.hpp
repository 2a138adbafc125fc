#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/gpu/spirv_cache.hpp"

namespace vklife::gpu {

// GLSL text by its path under shaders/.
using ShaderFiles = std::map<std::string, std::string>;

ShaderFiles builtInShaders();

struct ShaderSpec {
  // The file's extension gives the stage.
  std::string file;
  std::map<std::string, std::int64_t> defines{};
  // These generated or edited files hide the built-in ones of the same name.
  ShaderFiles overlay{};

  friend auto operator<=>(const ShaderSpec&, const ShaderSpec&) = default;
};

// Returns the text of the spec's own file, without what it includes. Throws ShaderError.
std::string_view sourceOf(const ShaderSpec& spec);

// GLSL to SPIR-V through shaderc, remembering recent results.
class ShaderCompiler {
 public:
  // Throws ShaderError.
  std::vector<std::uint32_t> compile(const ShaderSpec& spec);
  void cacheIn(const std::filesystem::path& folder) { disk_.emplace(folder); }

 private:
  std::optional<SpirvCache> disk_;
  std::map<ShaderSpec, std::vector<std::uint32_t>> compiled_;
};

}  // namespace vklife::gpu
