#include "sim/lab/findings.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

namespace vklife {
namespace {

using Results = std::span<const Measurement>;
using Findings = std::vector<Finding>;

constexpr Causes kOfLargerGroups{
    "A workgroup of one thread uses one lane of a subgroup, and the device can start only so many workgroups "
    "in a second.",
    "", "Starting a workgroup costs this device little, and it wastes no lanes on a small one."};
constexpr Causes kOfOddGroups{
    "This device likes long rows, whose cells are side by side in memory, more than it minds idle lanes.",
    "33 threads leave their last subgroup almost empty, and it takes as long as a full one.",
    "The idle lanes of its last subgroup cost about what its longer rows gain."};
constexpr Causes kOfShortArms{
    "It skips the half of the rule that no lane needs.",
    "A subgroup with both live and dead cells runs both arms, but they are only a few instructions long.",
    "The arms are so short that running both costs next to nothing beside reading the cells."};
constexpr Causes kOfLongArms{
    "",
    "Nearly every subgroup of a soup has both live and dead cells, so it runs both long arms in turn. A "
    "uniform subgroup runs one.",
    "This device runs both arms even where all lanes agree, as software drivers often do."};
constexpr const char* kNoiseAdvice =
    "Something else is using the device or the processor. Close it, and measure again.";
constexpr const char* kBranchlessCause =
    "Branchless saves the cost of a branch, which is fixed, but always pays for both arms. The longer they "
    "are, the less the saving shows.";
constexpr Causes kOfManyThreads{"Many lanes work at once, and others take over while some wait for memory.",
                                "This device has few lanes, or the grid is too small to keep them busy.",
                                "This device has few lanes, or the grid is too small to keep them busy."};
constexpr Causes kOfUniformBranch{"", "A branch takes a few instructions even if no lane disagrees.",
                                  "A branch on which all lanes agree is nearly free."};
constexpr Causes kOfSharedTile{
    "Each cell is read from the image about once, not nine times.",
    "The cache already serves the repeated reads, and the tile adds a copy and a barrier.",
    "The cache already serves the repeated reads as fast as shared memory does."};
constexpr Causes kOfReadingBack{
    "",
    "The copy to the host is far slower than the device's own memory, and the device stands idle until it is "
    "done.",
    "This device shares the host's memory, so the copy is cheap beside a generation."};
constexpr Causes kOfPacking{
    "It stores a bit for each cell, adds up 32 cells with each instruction, and runs many generations per "
    "trip to memory. The ladder goes there one step at a time.",
    "", ""};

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

void compare(Findings& findings, std::string_view subject, const Measurement* a, std::string_view other,
             const Measurement* b, const Causes& causes) {
  if (a != nullptr && b != nullptr) findings.push_back(comparisonOf(subject, *a, other, *b, causes));
}

Findings ofSweep(Results results) {
  Findings findings;
  const Measurement* best = fastestOf(results);
  if (best == nullptr) return findings;
  const auto sized = [&](Workgroup workgroup) {
    return sibling(results, *best, [&](Trial& trial) { trial.tuning.cell.workgroup = workgroup; });
  };
  findings.push_back({fmt::format("The fastest is {}, {}.", best->trial.tuning.cell.workgroup.name(),
                                  nameOf(best->trial.tuning.cell.variant)),
                      "A good workgroup fills whole subgroups, reads along rows, and is small enough for "
                      "several to share a multiprocessor."});
  compare(findings, "16x16", sized({16, 16}), "1x1", sized({1, 1}), kOfLargerGroups);
  compare(findings, "33x1 (33 threads)", sized({33, 1}), "8x8 (64)", sized({8, 8}), kOfOddGroups);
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
            withVariant(results, *end, Variant::Uniform),
            end == divergent.front() ? kOfShortArms : kOfLongArms);
  }
  const auto lacksRival = [&](const Measurement* branching) {
    return withVariant(results, *branching, Variant::Branchless) == nullptr;
  };
  if (std::ranges::any_of(divergent, lacksRival)) return findings;
  const auto verdictAt = [&](const Measurement* branching) {
    return verdictOn(*withVariant(results, *branching, Variant::Branchless), *branching);
  };
  std::size_t afterLastWin = divergent.size();
  while (afterLastWin > 0 && verdictAt(divergent[afterLastWin - 1]) != Verdict::Faster) --afterLastWin;
  const auto noisy = [&](const Measurement* branching) { return verdictAt(branching) == Verdict::TooNoisy; };
  if (std::ranges::any_of(std::span(divergent).subspan(afterLastWin), noisy)) {
    findings.push_back({"The times are too noisy to tell where branchless beats divergent.", kNoiseAdvice});
  } else if (afterLastWin == 0) {
    findings.push_back({"Branchless does not beat divergent at any cost.", kBranchlessCause});
  } else if (afterLastWin == divergent.size()) {
    findings.push_back({fmt::format("Branchless still beats divergent at cost {}.", costOf(divergent.back())),
                        "With no branch between them, the instructions of the two arms can overlap."});
  } else {
    findings.push_back(
        {fmt::format("Branchless stops beating divergent at cost {}.", costOf(divergent[afterLastWin])),
         kBranchlessCause});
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
  compare(findings, "The cell engine", &*plain, "one CPU core", firstOn(kCpuEngine), kOfManyThreads);
  compare(findings, "Divergent", withVariant(results, *plain, Variant::Divergent), "branchless", &*plain,
          kOfShortArms);
  compare(findings, "Uniform", withVariant(results, *plain, Variant::Uniform), "branchless", &*plain,
          kOfUniformBranch);
  compare(findings, "The shared tile",
          sibling(results, *plain, [](Trial& trial) { trial.tuning.cell.sharedTile = true; }),
          "reading the image", &*plain, kOfSharedTile);
  compare(findings, "Reading back", sibling(results, *plain, [](Trial& trial) { trial.readBack = true; }),
          "staying on the device", &*plain, kOfReadingBack);
  compare(findings, "The packed engine", firstOn(kPackedEngine), "the cell engine", &*plain, kOfPacking);
  return findings;
}

}  // namespace

Finding comparisonOf(std::string_view subject, const Measurement& a, std::string_view other,
                     const Measurement& b, const Causes& causes) {
  const Verdict verdict = verdictOn(a, b);
  if (verdict == Verdict::TooNoisy)
    return {fmt::format("{} against {} is too noisy to tell.", subject, other), kNoiseAdvice};
  if (verdict == Verdict::Same)
    return {fmt::format("{} makes no difference against {}.", subject, other), causes.same};
  const bool faster = verdict == Verdict::Faster;
  const double ratio = faster ? b.median() / a.median() : a.median() / b.median();
  return {fmt::format("{} is {:.{}f} times {} than {}.", subject, ratio, ratio < 10 ? 2 : 0,
                      faster ? "faster" : "slower", other),
          faster ? causes.faster : causes.slower};
}

const Measurement* fastestOf(std::span<const Measurement> results) {
  const Measurement* best = nullptr;
  for (const Measurement& result : results) {
    if (result.verified && (best == nullptr || result.median() < best->median())) best = &result;
  }
  return best;
}

std::vector<Finding> findingsOf(Experiment experiment, std::span<const Measurement> results) {
  std::vector<Measurement> own;
  std::ranges::copy_if(results, std::back_inserter(own), [&](const Measurement& result) {
    return result.trial.experiment == nameOf(experiment);
  });
  if (experiment == Experiment::Sweep) return ofSweep(own);
  return experiment == Experiment::BranchCost ? ofBranchCost(own) : ofCompare(own);
}

}  // namespace vklife
