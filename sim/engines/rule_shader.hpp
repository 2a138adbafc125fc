#pragma once

#include <cstddef>
#include <string>

#include "sim/gpu/shader_compiler.hpp"
#include "sim/model/rule.hpp"

namespace vklife {

// A rule as GLSL logic, for the kernels that include shaders/bitwise/rule.glsl.
class RuleShader {
 public:
  explicit RuleShader(const Rule& rule);

  // The spec of such a kernel, with the definitions and the generated file that it needs.
  gpu::ShaderSpec specOf(const std::string& file) const;
  // The 3-input operations that decide 32 cells.
  std::size_t gates() const { return gates_; }

 private:
  gpu::ShaderSpec spec_;
  std::size_t gates_ = 0;
};

}  // namespace vklife
