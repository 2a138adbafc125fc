#include "sim/engines/circuits/circuit.hpp"

#include <optional>
#include <random>
#include <stdexcept>

#include "sim/engines/circuits/annealing.hpp"
#include "sim/engines/circuits/building.hpp"
#include "sim/engines/circuits/signals.hpp"

namespace vklife {
namespace {

// Effort is counted in search steps, not in time, so that a rule always gets the same circuit. These are
// for each signal that the search starts with, and come to about a tenth of a second.
constexpr std::int64_t kBuildingEffort = 500'000;
constexpr std::int64_t kAnnealingEffort = 5'000'000;

constexpr std::uint8_t kSum = 0x96;
constexpr std::uint8_t kCarry = 0xe8;
constexpr std::size_t kTripleGates = 6;

TruthTable tableOfSums(NeighborCounts counts) {
  TruthTable table{kSumInputs, {}, {}};
  for (unsigned index = 0; index < 64; ++index) {
    const unsigned pair = index & 7U;
    const unsigned third = (index >> 3) & 3U;
    const unsigned alive = index >> 5;
    if (pair < alive || pair > 5 + alive) continue;
    table.possible[index] = true;
    table.values[index] =
        (((alive != 0 ? counts.survival : counts.birth) >> (pair + third - alive)) & 1U) != 0;
  }
  return table;
}

// These gates count the nine cells, starting with each row's triple.
Circuit adders() {
  Circuit circuit{9, {}};
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    circuit.gates.insert(circuit.gates.end(), {{{a, b, c}, kSum}, {{a, b, c}, kCarry}});
  };
  for (const std::size_t row : {0U, 3U, 6U}) add(row, row + 1, row + 2);
  add(9, 11, 13);
  add(10, 12, 14);
  // The twos and the fours of the total follow from the carry of the ones, and the sum and carry of the twos.
  circuit.gates.insert(circuit.gates.end(), {{{16, 17, 17}, 0x66}, {{16, 17, 18}, 0x78}});
  return circuit;
}

// The first `freeGates` of those given are not counted.
Circuit search(const TruthTable& table, const Circuit& given, std::size_t freeGates, int haste = 1) {
  std::mt19937 random(1);
  const auto scale = static_cast<std::int64_t>(given.inputs + given.gates.size());
  std::optional<Circuit> best;
  for (std::int64_t effort = kBuildingEffort * scale / haste;
       !best || (effort > 0 && best->gates.size() > freeGates + 1);) {
    const Circuit built = circuits::build(table, given, random, effort);
    Circuit tidy = circuits::withoutUnusedGates(built, built.inputs + built.gates.size() - 1, freeGates);
    if (!best || tidy.gates.size() < best->gates.size()) best = std::move(tidy);
  }
  const Circuit small = circuits::anneal(*best, freeGates, table, random, kAnnealingEffort * scale / haste);
  Circuit result = circuits::withoutUnusedGates(small, small.inputs + small.gates.size() - 1);
  for (std::size_t index = 0; index < table.values.size(); ++index) {
    if (table.possible[index] && result.evaluate(index) != table.values[index])
      throw std::logic_error("a rule's circuit does not match its table");
  }
  return result;
}

}  // namespace

bool Circuit::evaluate(std::size_t index) const {
  std::vector<unsigned> signals;
  signals.reserve(inputs + gates.size());
  for (std::size_t input = 0; input < inputs; ++input) signals.push_back((index >> input) & 1U);
  for (const Gate& gate : gates) {
    const unsigned which =
        signals[gate.inputs[0]] + 2 * signals[gate.inputs[1]] + 4 * signals[gate.inputs[2]];
    signals.push_back((unsigned{gate.function} >> which) & 1U);
  }
  return signals.back() != 0;
}

Circuit synthesize(const TruthTable& table, int haste) { return search(table, {table.inputs, {}}, 0, haste); }

Circuit circuitOf(const BlockTable& table) {
  if (const std::optional<NeighborCounts> counts = neighborCountsOf(table))
    return synthesize(tableOfSums(*counts));
  // Most such rules depend only on the count, except for a few neighbourhoods. The triples are nearly free,
  // since a kernel that holds several rows computes each row's once.
  return search({9, table, ~BlockTable()}, adders(), kTripleGates);
}

}  // namespace vklife
