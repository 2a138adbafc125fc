// Finds small networks of 3-input gates by a greedy search with random restarts.
//
// To get a signal that equals a target wherever it matters, look for one among the signals made so far, or
// one gate away from them. Failing that, take two signals that between them settle the target in many cases,
// and ask recursively for a third that settles the rest. If no two do, split on an input: solve the half
// where it is 0, and those two are such a pair. Each step cares about fewer cases, so the search ends. A
// signal's complement serves as well, since the gate that reads it absorbs the inversion.

#include "sim/engines/circuit.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <stdexcept>

namespace vklife {
namespace {

using Values = std::bitset<512>;

// Effort is counted in search steps, not in time, so that a rule always gets the same circuit.
constexpr std::int64_t kEffortPerInput = 1'200'000;
constexpr std::int64_t kEffortOfAPair = 12;

template <typename Bits>
Bits caseOf(unsigned which, const Bits& a, const Bits& b) {
  return ((which & 1U) != 0 ? a : ~a) & ((which & 2U) != 0 ? b : ~b);
}

template <typename Bits>
Bits caseOf(unsigned which, const Bits& a, const Bits& b, const Bits& c) {
  return caseOf(which, a, b) & ((which & 4U) != 0 ? c : ~c);
}

// Looks for a function of three signals that is 1 on `ones` and 0 on `zeros`.
template <typename Bits>
std::optional<std::uint8_t> fit(const Bits& a, const Bits& b, const Bits& c, const Bits& ones,
                                const Bits& zeros) {
  unsigned function = 0;
  for (unsigned which = 0; which < 8; ++which) {
    const Bits cases = caseOf(which, a, b, c);
    if ((cases & ones) == Bits{}) continue;
    if ((cases & zeros) != Bits{}) return std::nullopt;
    function |= 1U << which;
  }
  return static_cast<std::uint8_t>(function);
}

class Attempt {
 public:
  Attempt(const TruthTable& table, std::mt19937& random, std::int64_t& effort)
      : circuit_{table.inputs, {}},
        signals_(table.inputs),
        random_(random),
        statistics_(effort),
        leastSettled_(0.15 + 0.1 * static_cast<double>(random() % 5)) {
    for (std::size_t index = 0; index < Values().size(); ++index) {
      for (std::size_t input = 0; input < table.inputs; ++input)
        signals_[input][index] = ((index >> input) & 1U) != 0;
    }
    const Values ones = table.values & table.possible;
    const Values zeros = ~table.values & table.possible;
    const std::size_t output = solve(ones, zeros);
    if (circuit_.gates.empty()) addGate({output, output, output}, ones, zeros);
  }

  const Circuit& circuit() const { return circuit_; }

 private:
  using Pair = std::array<std::size_t, 2>;

  std::size_t solve(const Values& ones, const Values& zeros) {
    for (std::size_t signal = 0; signal < signals_.size(); ++signal) {
      const Values& values = signals_[signal];
      if (fit(values, values, values, ones, zeros)) return signal;
    }
    if (const auto inputs = findGate(ones, zeros)) return addGate(*inputs, ones, zeros);

    const std::optional<Pair> found = findPair(ones, zeros);
    const Pair pair = found ? *found : split(ones, zeros);
    Values restOnes;
    Values restZeros;
    for (unsigned which = 0; which < 4; ++which) {
      const Values cases = caseOf(which, signals_[pair[0]], signals_[pair[1]]);
      if ((cases & ones).none() || (cases & zeros).none()) continue;
      const bool inverted = random_() % 2 == 0;
      restOnes |= cases & (inverted ? zeros : ones);
      restZeros |= cases & (inverted ? ones : zeros);
    }
    return addGate({pair[0], pair[1], solve(restOnes, restZeros)}, ones, zeros);
  }

  // Tries every three signals: first on a sample of 64 cases, which rules out nearly all.
  std::optional<std::array<std::size_t, 3>> findGate(const Values& ones, const Values& zeros) {
    std::vector<std::uint64_t> sampled(signals_.size());
    std::array<std::uint64_t, 2> sampledTargets{};
    for (std::size_t step = 0, taken = 0; step < ones.size() && taken < 64; ++step) {
      const std::size_t index = step * 197 % ones.size();
      if (!ones[index] && !zeros[index]) continue;
      const std::uint64_t bit = std::uint64_t{1} << taken++;
      sampledTargets[ones[index] ? 1 : 0] |= bit;
      for (std::size_t signal = 0; signal < signals_.size(); ++signal)
        sampled[signal] |= signals_[signal][index] ? bit : 0;
    }
    for (std::size_t a = 0; a < signals_.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        statistics_ -= static_cast<std::int64_t>(b);
        for (std::size_t c = 0; c < b; ++c) {
          if (fit(sampled[a], sampled[b], sampled[c], sampledTargets[1], sampledTargets[0]) &&
              fit(signals_[a], signals_[b], signals_[c], ones, zeros)) {
            return std::array{a, b, c};
          }
        }
      }
    }
    return std::nullopt;
  }

  std::optional<Pair> findPair(const Values& ones, const Values& zeros) {
    std::optional<Pair> best;
    double bestScore = leastSettled_ * static_cast<double>((ones | zeros).count());
    for (std::size_t a = 0; a < signals_.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        statistics_ -= kEffortOfAPair;
        Values settled;
        for (unsigned which = 0; which < 4; ++which) {
          const Values cases = caseOf(which, signals_[a], signals_[b]);
          if ((cases & ones).none() || (cases & zeros).none()) settled |= cases & (ones | zeros);
        }
        if (settled.none()) continue;
        const double score =
            static_cast<double>(settled.count()) * (1 + static_cast<double>(random_() % 100) / 250);
        if (score > bestScore) {
          bestScore = score;
          best = Pair{a, b};
        }
      }
    }
    return best;
  }

  Pair split(const Values& ones, const Values& zeros) {
    const Values care = ones | zeros;
    std::size_t input = random_() % circuit_.inputs;
    while ((care & signals_[input]).none() || (care & ~signals_[input]).none())
      input = (input + 1) % circuit_.inputs;
    const Values half = random_() % 2 == 0 ? signals_[input] : ~signals_[input];
    return {input, solve(ones & half, zeros & half)};
  }

  std::size_t addGate(const std::array<std::size_t, 3>& inputs, const Values& ones, const Values& zeros) {
    const auto [a, b, c] = inputs;
    const Gate gate{inputs, fit(signals_[a], signals_[b], signals_[c], ones, zeros).value_or(0)};
    Values output;
    for (unsigned which = 0; which < 8; ++which) {
      if (((gate.function >> which) & 1) != 0) output |= caseOf(which, signals_[a], signals_[b], signals_[c]);
    }
    circuit_.gates.push_back(gate);
    signals_.push_back(output);
    return signals_.size() - 1;
  }

  Circuit circuit_;
  std::vector<Values> signals_;
  std::mt19937& random_;
  std::int64_t& statistics_;
  // A pair must settle this share of the cases to be worth a gate.
  double leastSettled_;
};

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

Circuit synthesize(const TruthTable& table) {
  std::mt19937 random(1);
  std::int64_t effort = kEffortPerInput * static_cast<std::int64_t>(table.inputs);
  Circuit best = Attempt(table, random, effort).circuit();
  while (effort > 0 && best.gates.size() > 1) {
    const Attempt attempt(table, random, effort);
    if (attempt.circuit().gates.size() < best.gates.size()) best = attempt.circuit();
  }
  for (std::size_t index = 0; index < table.values.size(); ++index) {
    if (table.possible[index] && best.evaluate(index) != table.values[index]) {
      throw std::logic_error("a rule's circuit does not match its table");
    }
  }
  return best;
}

Circuit circuitOf(const BlockTable& table) {
  const std::optional<NeighborCounts> counts = neighborCountsOf(table);
  return synthesize(counts ? tableOfSums(*counts) : TruthTable{9, table, ~BlockTable()});
}

}  // namespace vklife
