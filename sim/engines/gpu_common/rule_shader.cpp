#include "sim/engines/gpu_common/rule_shader.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/engines/circuits/circuit.hpp"
#include "sim/engines/circuits/factored_table.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

constexpr std::size_t kLifeGates = 4;
// These describe shaders/bitwise/super.glsl. The number of gates is approximate.
constexpr int kSuperFlags = 14;
constexpr std::size_t kSuperGates = 90;
// A table has several functions of its states, and they are simple, so a brief search is enough.
constexpr int kHasteForStates = 10;

// Builds a short spelling, from shorter ones, of each function of {0}, {1} and {2} that is 0 when they all
// are. NVIDIA's compiler makes one operation of each, as it would not with an outer ~, or with a ^ directly
// under another.
std::array<std::string, 256> spellings() {
  std::array<std::string, 256> text;
  std::array<bool, 256> endsInXor{};
  std::vector<std::vector<unsigned>> byOperators{{0xaa, 0xcc, 0xf0}};
  text[0x00] = "Cells(0)";
  text[0xaa] = "{0}";
  text[0xcc] = "{1}";
  text[0xf0] = "{2}";
  for (std::size_t missing = 124; missing > 0; missing -= byOperators.back().size()) {
    std::vector<unsigned> found;
    for (std::size_t left = 0; left < byOperators.size(); ++left) {
      for (const unsigned a : byOperators[left]) {
        for (const unsigned b : byOperators[byOperators.size() - 1 - left]) {
          const auto offer = [&](unsigned function, std::string_view operation) {
            if (!text[function].empty()) return;
            text[function] = fmt::format("({} {}{})", text[a], operation, text[b]);
            endsInXor[function] = operation == "^ ";
            found.push_back(function);
          };
          offer(a & b, "& ");
          offer(a | b, "| ");
          offer(a & ~b, "& ~");
          if ((!endsInXor[a] && !endsInXor[b]) || (a ^ b) == 0x96) offer(a ^ b, "^ ");
        }
      }
    }
    byOperators.push_back(std::move(found));
  }
  return text;
}

// A gate that would be 1 when its inputs are all 0 is written inverted, and the gates that read it allow for
// that. The output never is, since empty space stays empty.
std::string glslOf(const std::string& signature, const Circuit& circuit, std::vector<std::string> signals) {
  const std::array<std::string, 256> spelling = spellings();
  std::string text = fmt::format("Cells {} {{\n", signature);
  signals.resize(circuit.inputs);
  std::vector<unsigned> inverted(circuit.inputs);
  for (const Gate& gate : circuit.gates) {
    const auto [a, b, c] = gate.inputs;
    const unsigned flips = inverted[a] | inverted[b] << 1 | inverted[c] << 2;
    inverted.push_back((unsigned{gate.function} >> flips) & 1U);
    unsigned function = 0;
    for (unsigned which = 0; which < 8; ++which)
      function |= (((unsigned{gate.function} >> (which ^ flips)) & 1U) ^ inverted.back()) << which;
    const std::string logic =
        fmt::format(fmt::runtime(spelling[function]), signals[a], signals[b], signals[c]);
    signals.push_back(fmt::format("gate{}", signals.size() - circuit.inputs));
    text += fmt::format("  Cells {} = {};\n", signals.back(), logic);
  }
  return text + fmt::format("  return {};\n}}\n", signals.back());
}

}  // namespace

RuleShader::RuleShader(const Rule& rule) : cost_{rule.planes()} {
  std::string text = "#include \"bitwise/life.glsl\"\n";
  if (rule.family() == Family::Table) {
    text += markingOf(rule) == Marking::Super ? addSuperRule(rule) : addFactoredTable(rule);
    spec_.defines = {{"FACTORED_TABLE", 1}, {"FLAG_CELLS", flagCells_}};
  } else {
    lives_ = rule.lifeLike().tableAt(0);
  }
  const std::size_t stateGates = std::exchange(cost_.gates, 0);
  text += addLivesCircuit("evenCircuit", lives_);
  text += rule.alternates() ? addLivesCircuit("oddCircuit", rule.lifeLike().tableAt(1))
                            : "#define oddCircuit evenCircuit\n";
  cost_.gates += stateGates;
  cost_.isTotalistic = neighborCountsOf(lives_).has_value();
  spec_.defines.insert({{"STATES", rule.states()},
                        {"PLANES", rule.planes()},
                        {"FLAGS", cost_.flags},
                        {"ALTERNATES", rule.alternates() ? 1 : 0},
                        {"COUNTS_SUFFICE", cost_.isTotalistic ? 1 : 0}});
  spec_.overlay = {{"generated/circuits.glsl", text}};
}

std::string RuleShader::addLivesCircuit(const std::string& name, const BlockTable& table) {
  if (table == LifeLike().table()) {
    cost_.gates = std::max(cost_.gates, kLifeGates);
    return fmt::format("#define {} lifeCircuit\n", name);
  }
  const Circuit circuit = circuitOf(table);
  generated_ = true;
  cost_.gates = std::max(cost_.gates, circuit.gates.size());
  using Names = std::vector<std::string>;
  const Names inputs = circuit.inputs == kSumInputs
                           ? Names{"pair1", "pair2", "pair4", "third1", "third2", "alive"}
                           : Names{"se", "s", "sw", "e", "alive", "w", "ne", "n", "nw"};
  return glslOf(fmt::format("{}(Cells {})", name, fmt::join(inputs, ", Cells ")), circuit, inputs);
}

std::string RuleShader::addFactoredTable(const Rule& rule) {
  const RuleTree* const tree = rule.tableRule().tree();
  const std::optional<FactoredTable> table = tree != nullptr ? factorTable(*tree) : std::nullopt;
  if (!table) throw std::logic_error("this table cannot run as a Life-like rule");
  lives_ = table->lives;
  flagCells_ = table->flags.empty() ? 0 : table->flagCells;
  cost_.flags = static_cast<int>(table->flags.size());

  std::vector<std::string> inputs;
  const auto addInputs = [&](std::string_view name, int planes) {
    for (int plane = 0; plane < planes; ++plane) inputs.push_back(fmt::format("{}.planes[{}]", name, plane));
  };
  addInputs("row", cost_.planes);
  inputs.emplace_back("lives");
  addInputs("near", cost_.flags);
  addInputs("next", cost_.planes);
  std::string text;
  const auto addFunction = [&](const std::string& signature, const TruthTable& function) {
    const Circuit circuit = synthesize(function, kHasteForStates);
    cost_.gates += circuit.gates.size();
    text += glslOf(signature, circuit, inputs);
  };

  addFunction("aliveIn(States row)", table->alive);
  std::string body;
  for (std::size_t flag = 0; flag < table->flags.size(); ++flag) {
    addFunction(fmt::format("flag{}(States row)", flag), table->flags[flag]);
    body += fmt::format("  flags.planes[{0}] = flag{0}(row);\n", flag);
  }
  if (cost_.flags > 0)
    text += fmt::format("Flags flagsIn(States row) {{\n  Flags flags;\n{}  return flags;\n}}\n", body);

  const char* const parameters =
      cost_.flags > 0 ? "States row, Cells lives, Flags near" : "States row, Cells lives";
  body.clear();
  for (std::size_t plane = 0; plane < table->next.size(); ++plane) {
    addFunction(fmt::format("nextPlane{}({}, States next)", plane, parameters), table->next[plane]);
    body += fmt::format("  next.planes[{0}] = nextPlane{0}(row, lives, {1}next);\n", plane,
                        cost_.flags > 0 ? "near, " : "");
  }
  return text + fmt::format("States advanced({}) {{\n  States next = row;\n{}  return next;\n}}\n",
                            parameters, body);
}

// Super's states have too many flags for factorTable(), so their logic is written by hand.
std::string RuleShader::addSuperRule(const Rule& rule) {
  const Rule plain = plainRuleOf(rule);
  lives_ = plain.lifeLike().tableAt(0);
  flagCells_ = plain.lifeLike().neighbors() | kCenterBit;
  cost_.flags = kSuperFlags;
  cost_.gates = kSuperGates;
  return "#include \"bitwise/super.glsl\"\n";
}

gpu::ShaderSpec RuleShader::specOf(const std::string& file, const gpu::DeviceInfo& device) const {
  gpu::ShaderSpec spec{file, spec_.defines, spec_.overlay};
  spec.defines["SEALS_PAIRS"] = device.fusesLogicGreedily && generated_ ? 1 : 0;
  return spec;
}

}  // namespace vklife
