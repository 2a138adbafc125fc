#include "sim/gpu/reflection.hpp"

#include <map>

namespace vklife::gpu {

Reflection reflect(std::span<const std::uint32_t> spirv) {
  // These numbers are from the SPIR-V specification.
  constexpr std::size_t kHeaderWords = 5;
  constexpr std::uint32_t kOpExecutionMode = 16;
  constexpr std::uint32_t kOpVariable = 59;
  constexpr std::uint32_t kOpDecorate = 71;
  constexpr std::uint32_t kLocalSize = 17;
  constexpr std::uint32_t kBinding = 33;
  constexpr std::uint32_t kUniformConstant = 0;

  Reflection found;
  std::map<std::uint32_t, std::uint32_t> bindings;
  // Decorations come before the things that they describe.
  for (auto words = spirv.subspan(kHeaderWords); !words.empty(); words = words.subspan(words[0] >> 16)) {
    const std::uint32_t operation = words[0] & 0xffff;
    if (operation == kOpExecutionMode && words[2] == kLocalSize)
      found.workgroup = {words[3], words[4], words[5]};
    if (operation == kOpDecorate && words[2] == kBinding) bindings[words[1]] = words[3];
    if (operation == kOpVariable && bindings.contains(words[2]))
      (words[3] == kUniformConstant ? found.imageBindings : found.otherBindings).insert(bindings[words[2]]);
  }
  return found;
}

}  // namespace vklife::gpu
