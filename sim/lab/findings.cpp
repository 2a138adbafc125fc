#include "sim/lab/findings.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace vklife {
namespace {

using Results = std::span<const Measurement>;
using Findings = std::vector<std::string>;

// Finds the verified result that ran like `model`, but for one change.
const Measurement* sibling(Results results, const Measurement& model,
                           const std::function<void(Trial&)>& change) {
  Trial wanted = model.trial;
  change(wanted);
  const auto found = std::ranges::find_if(results, [&](const Measurement& result) {
    return result.verified && result.device == model.device && result.trial == wanted;
  });
  return found == results.end() ? nullptr : &*found;
}

const Measurement* withVariant(Results results, const Measurement& model, Variant variant) {
  return sibling(results, model, [&](Trial& trial) { trial.tuning.cell.variant = variant; });
}

void compare(Findings& findings, const std::string& subject, const Measurement* a, const std::string& other,
             const Measurement* b) {
  if (a == nullptr || b == nullptr) return;
  if (indistinguishable(*a, *b)) {
    findings.push_back(fmt::format("{} makes no difference against {}.", subject, other));
    return;
  }
  const double ratio = std::max(a->median(), b->median()) / std::min(a->median(), b->median());
  findings.push_back(fmt::format("{} is {:.{}f} times {} than {}.", subject, ratio, ratio < 10 ? 2 : 0,
                                 a->median() < b->median() ? "faster" : "slower", other));
}

Findings ofSweep(Results results) {
  Findings findings;
  const Measurement* best = fastestOf(results);
  if (best == nullptr) return findings;
  const auto sized = [&](Workgroup workgroup) {
    return sibling(results, *best, [&](Trial& trial) { trial.tuning.cell.workgroup = workgroup; });
  };
  findings.push_back(fmt::format("The fastest is {}, {}.", best->trial.tuning.cell.workgroup.name(),
                                 nameOf(best->trial.tuning.cell.variant)));
  compare(findings, "16x16", sized({16, 16}), "1x1", sized({1, 1}));
  compare(findings, "33x1 (33 threads)", sized({33, 1}), "8x8 (64)", sized({8, 8}));
  return findings;
}

Findings ofBranchCost(Results results) {
  Findings findings;
  std::vector<const Measurement*> divergent;
  for (const Measurement& result : results) {
    if (result.verified && result.trial.tuning.cell.variant == Variant::Divergent)
      divergent.push_back(&result);
  }
  if (divergent.size() < 2) return findings;
  const auto costOf = [](const Measurement* result) { return result->trial.tuning.cell.branchCost; };
  for (const Measurement* end : {divergent.front(), divergent.back()}) {
    compare(findings, fmt::format("At cost {}, divergent", costOf(end)), end, "uniform",
            withVariant(results, *end, Variant::Uniform));
  }
  const auto lacksRival = [&](const Measurement* branching) {
    return withVariant(results, *branching, Variant::Branchless) == nullptr;
  };
  if (std::ranges::any_of(divergent, lacksRival)) return findings;
  const auto branchlessWins = [&](const Measurement* branching) {
    const Measurement* branchless = withVariant(results, *branching, Variant::Branchless);
    return branchless->median() < branching->median() && !indistinguishable(*branchless, *branching);
  };
  std::size_t afterLastWin = divergent.size();
  while (afterLastWin > 0 && !branchlessWins(divergent[afterLastWin - 1])) --afterLastWin;
  if (afterLastWin == 0) {
    findings.emplace_back("Branchless does not beat divergent at any cost.");
  } else if (afterLastWin == divergent.size()) {
    findings.push_back(fmt::format("Branchless still beats divergent at cost {}.", costOf(divergent.back())));
  } else {
    findings.push_back(
        fmt::format("Branchless stops beating divergent at cost {}.", costOf(divergent[afterLastWin])));
  }
  return findings;
}

Findings ofCompare(Results results) {
  Findings findings;
  const auto plain = std::ranges::find_if(results, [](const Measurement& result) {
    const Trial& trial = result.trial;
    return result.verified && trial.engine == kCellEngine &&
           trial.tuning.cell.variant == Variant::Branchless && !trial.tuning.cell.sharedTile &&
           !trial.readBack;
  });
  if (plain == results.end()) return findings;
  const auto firstOn = [&](EngineKind engine) {
    const auto found = std::ranges::find_if(
        results, [&](const Measurement& result) { return result.verified && result.trial.engine == engine; });
    return found == results.end() ? nullptr : &*found;
  };
  compare(findings, "The cell engine", &*plain, "one CPU core", firstOn(kCpuEngine));
  compare(findings, "Divergent", withVariant(results, *plain, Variant::Divergent), "branchless", &*plain);
  compare(findings, "Uniform", withVariant(results, *plain, Variant::Uniform), "branchless", &*plain);
  compare(findings, "The shared tile",
          sibling(results, *plain, [](Trial& trial) { trial.tuning.cell.sharedTile = true; }),
          "reading the image", &*plain);
  compare(findings, "Reading back", sibling(results, *plain, [](Trial& trial) { trial.readBack = true; }),
          "staying on the device", &*plain);
  compare(findings, "The packed engine", firstOn(kPackedEngine), "the cell engine", &*plain);
  return findings;
}

}  // namespace

const Measurement* fastestOf(std::span<const Measurement> results) {
  const Measurement* best = nullptr;
  for (const Measurement& result : results) {
    if (result.verified && (best == nullptr || result.median() < best->median())) best = &result;
  }
  return best;
}

std::vector<std::string> findingsOf(Experiment experiment, std::span<const Measurement> results) {
  std::vector<Measurement> own;
  std::ranges::copy_if(results, std::back_inserter(own), [&](const Measurement& result) {
    return result.trial.experiment == nameOf(experiment);
  });
  if (experiment == Experiment::Sweep) return ofSweep(own);
  return experiment == Experiment::BranchCost ? ofBranchCost(own) : ofCompare(own);
}

}  // namespace vklife
