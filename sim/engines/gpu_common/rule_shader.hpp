#pragma once

#include <cstddef>
#include <string>

#include "sim/gpu/device_info.hpp"
#include "sim/gpu/shader_compiler.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

// How expensive a rule is to compute, which guides the choice of kernel.
struct RuleCost {
  int planes = 1;
  // The number of 3-input logic operations that compute the next state of one word of cells.
  std::size_t gates = 0;
  // The rule is outer totalistic: it depends only on the centre cell and the number of live neighbours.
  bool isTotalistic = true;
  // Only a rule table has flags: see FactoredTable.
  int flags = 0;
};

// A Life-like rule as GLSL logic, for the kernels that include shaders/bitwise/rule.glsl. It also takes a
// Super rule, and any table that factorTable() accepts. Only the packed engine's kernels handle their flags.
class RuleShader {
 public:
  explicit RuleShader(const Rule& rule);

  gpu::ShaderSpec specOf(const std::string& file, const gpu::DeviceInfo& device) const;
  RuleCost cost() const { return cost_; }
  // These two are all that the rule asks about a cell's neighbours: see FactoredTable.
  const BlockTable& lives() const { return lives_; }
  unsigned flagCells() const { return flagCells_; }

 private:
  // These return GLSL, and add to the cost.
  std::string addLivesCircuit(const std::string& name, const BlockTable& table);
  std::string addFactoredTable(const Rule& rule);
  std::string addSuperRule(const Rule& rule);

  BlockTable lives_;
  unsigned flagCells_ = 0;
  gpu::ShaderSpec spec_;
  RuleCost cost_;
  // Life's circuit is written by hand.
  bool generated_ = false;
};

}  // namespace vklife
