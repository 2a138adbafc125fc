// MoltenVK before 1.4 cannot translate a shared array whose size depends on a specialization constant.

#include <functional>
#include <set>
#include <span>

#include "sim/engines/gpu_common/rule_shader.hpp"
#include "sim/engines/gpu_common/table_shader.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

bool specializesSharedMemory(std::span<const std::uint32_t> code) {
  // These numbers are from the SPIR-V specification.
  constexpr std::size_t kHeaderWords = 5;
  constexpr std::uint32_t kOpTypeArray = 28;
  constexpr std::uint32_t kOpTypeStruct = 30;
  constexpr std::uint32_t kOpTypePointer = 32;
  constexpr std::uint32_t kOpSpecConstant = 50;
  constexpr std::uint32_t kOpSpecConstantOp = 52;
  constexpr std::uint32_t kWorkgroupStorage = 4;
  // These are the specialization constants, and the types that are built on them.
  std::set<std::uint32_t> specialized;
  const auto isSpecialized = [&](std::uint32_t id) { return specialized.contains(id); };
  for (code = code.subspan(kHeaderWords); !code.empty(); code = code.subspan(code[0] >> 16)) {
    const std::span words = code.first(code[0] >> 16);
    const std::uint32_t operation = words[0] & 0xffff;
    if (operation >= kOpSpecConstant && operation <= kOpSpecConstantOp) specialized.insert(words[2]);
    if ((operation == kOpTypeArray || operation == kOpTypeStruct) &&
        std::ranges::any_of(words.subspan(2), isSpecialized))
      specialized.insert(words[1]);
    if (operation == kOpTypePointer && words[2] == kWorkgroupStorage && isSpecialized(words[3])) return true;
  }
  return false;
}

TEST_CASE("No shared array is sized by a specialization constant") {
  gpu::ShaderCompiler compiler;
  REQUIRE(specializesSharedMemory(
      compiler.compile({"bad.comp",
                        {},
                        {{"bad.comp",
                          "#version 450\nlayout(local_size_x_id = 0) in;\nshared uint "
                          "a[2][gl_WorkGroupSize.x + 2];\nvoid main() { a[0][0] = 0; }"}}})));

  // Between them, these give every macro and generated file that a kernel with such constants needs.
  const TestDevice device;
  gpu::ShaderSpec spec = RuleShader(Rule()).specOf("", device.info());
  spec.overlay.merge(TableShader(*device.get(), parseRule("WireWorld").rule).specOf("").overlay);
  for (const char* name :
       {"DEAD_EDGES", "SHUFFLES", "SIDE_MARGINS", "COUNTS", "WHOLE_ROWS", "STARTS_ODD", "BLOCKS_PER_LANE",
        "KEEPS_SUMS", "OPENING_PAIRS", "PAIRS_PER_TURN", "USUAL_PLANES", "_CHANNELS", "_TORUS"})
    spec.defines[name] = 1;
  for (const char* name : {"GENERATIONS", "HELD_ROWS", "WORKGROUP_SIZE"}) spec.defines[name] = 2;

  // An automaton's kernel is not whole without a rule.
  spec.overlay["automata/step.comp"] =
      gpu::builtInShaders().at("automata/step.comp") + "vec4 next(ivec2 at) { return cell(0, 0); }";

  const gpu::ShaderFiles files = gpu::builtInShaders();
  const std::function<bool(const std::string&)> hasConstants = [&](const std::string& text) {
    return text.find("_id =") != std::string::npos || std::ranges::any_of(files, [&](const auto& file) {
             return text.find("#include \"" + file.first) != std::string::npos && hasConstants(file.second);
           });
  };
  int kernels = 0;
  for (const auto& [name, text] : files) {
    if (!name.ends_with(".comp") || !hasConstants(text)) continue;
    INFO(name);
    spec.file = name;
    CHECK_FALSE(specializesSharedMemory(compiler.compile(spec)));
    ++kernels;
  }
  CHECK(kernels >= 5);
}

}  // namespace
}  // namespace vklife::tests
