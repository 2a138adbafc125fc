#include "sim/engines/tiled/rule_shader.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "sim/engines/circuit.hpp"

namespace vklife {
namespace {

constexpr std::size_t kLifeGates = 4;

// Builds a short spelling of each function of {0}, {1} and {2} from shorter ones.
std::array<std::string, 256> spellings() {
  std::array<std::string, 256> text;
  std::vector<std::vector<unsigned>> byOperators(1);
  const auto offer = [&](unsigned function, const auto& spell) {
    if (!text[function].empty()) return;
    text[function] = spell();
    text[function ^ 255U] = "~" + text[function];
    byOperators.back().insert(byOperators.back().end(), {function, function ^ 255U});
  };
  offer(0x00, [] { return "Cells(0)"; });
  offer(0xaa, [] { return "{0}"; });
  offer(0xcc, [] { return "{1}"; });
  offer(0xf0, [] { return "{2}"; });
  while (std::ranges::any_of(text, &std::string::empty)) {
    const std::size_t operators = byOperators.size();
    byOperators.emplace_back();
    for (std::size_t left = 0; left < operators; ++left) {
      for (const unsigned a : byOperators[left]) {
        for (const unsigned b : byOperators[operators - 1 - left]) {
          offer(a & b, [&] { return fmt::format("({} & {})", text[a], text[b]); });
          offer(a ^ b, [&] { return fmt::format("({} ^ {})", text[a], text[b]); });
        }
      }
    }
  }
  return text;
}

std::string glslOf(const std::string& name, const Circuit& circuit, std::vector<std::string> signals) {
  const std::array<std::string, 256> spelling = spellings();
  std::string text = fmt::format("Cells {}(Cells {}) {{\n", name, fmt::join(signals, ", Cells "));
  for (const Gate& gate : circuit.gates) {
    const std::string logic = fmt::format(fmt::runtime(spelling[gate.function]), signals[gate.inputs[0]],
                                          signals[gate.inputs[1]], signals[gate.inputs[2]]);
    signals.push_back(fmt::format("gate{}", signals.size() - circuit.inputs));
    text += fmt::format("  Cells {} = {};\n", signals.back(), logic);
  }
  return text + fmt::format("  return {};\n}}\n", signals.back());
}

}  // namespace

RuleShader::RuleShader(const Rule& rule)
    : weight_{rule.planes(), 0, neighborCountsOf(rule.lifeLike().table()).has_value()} {
  std::string text = "#include \"bitwise/life.glsl\"\n";
  const auto addCircuit = [&](const std::string& name, const BlockTable& table) {
    if (table == LifeLike().table()) {
      text += fmt::format("#define {} lifeCircuit\n", name);
      weight_.gates = std::max(weight_.gates, kLifeGates);
      return;
    }
    const Circuit circuit = circuitOf(table);
    text += circuit.inputs == kSumInputs
                ? glslOf(name, circuit, {"pair1", "pair2", "pair4", "third1", "third2", "alive"})
                : glslOf(name, circuit, {"se", "s", "sw", "e", "alive", "w", "ne", "n", "nw"});
    weight_.gates = std::max(weight_.gates, circuit.gates.size());
  };
  addCircuit("evenCircuit", rule.lifeLike().tableAt(0));
  if (rule.alternates()) {
    addCircuit("oddCircuit", rule.lifeLike().tableAt(1));
  } else {
    text += "#define oddCircuit evenCircuit\n";
  }
  spec_.defines = {{"STATES", rule.states()},
                   {"PLANES", rule.planes()},
                   {"ALTERNATES", rule.alternates() ? 1 : 0},
                   {"COUNTS_SUFFICE", weight_.countsSuffice ? 1 : 0}};
  spec_.overlay = {{"generated/circuits.glsl", text}};
}

gpu::ShaderSpec RuleShader::specOf(const std::string& file) const {
  return {file, spec_.defines, spec_.overlay};
}

}  // namespace vklife
