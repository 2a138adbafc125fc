#pragma once

#include <string>

#include "sim/gpu/shader_compiler.hpp"

namespace vklife::tests {

// game_of_life.comp, edited so that cells never die.
inline std::string wrongKernel() {
  std::string code = gpu::builtInShaders().at("game_of_life.comp");
  const std::string right = "lives ? kAlive";
  return code.replace(code.find(right), right.size(), "lives || cell == kAlive ? kAlive");
}

}  // namespace vklife::tests
