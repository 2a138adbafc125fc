#pragma once

#include <cstddef>
#include <string>

#include "sim/gpu/device_info.hpp"
#include "sim/gpu/shader_compiler.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

struct RuleWeight {
  int planes = 1;
  // This many 3-input operations decide a word.
  std::size_t gates = 0;
  bool countsSuffice = true;
};

// A Life-like rule as GLSL logic, for the kernels that include shaders/bitwise/rule.glsl.
class RuleShader {
 public:
  explicit RuleShader(const Rule& rule);

  gpu::ShaderSpec specOf(const std::string& file, const gpu::DeviceInfo& device) const;
  RuleWeight weight() const { return weight_; }

 private:
  gpu::ShaderSpec spec_;
  RuleWeight weight_;
  // Life's circuit is written by hand.
  bool generated_ = false;
};

}  // namespace vklife
