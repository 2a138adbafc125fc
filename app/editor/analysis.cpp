#include "app/editor/analysis.hpp"

#include <fmt/format.h>

#include "sim/analysis/identify.hpp"
#include "sim/analysis/portrait.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/census.hpp"

namespace vklife {
namespace {

// Most objects repeat within this many generations, and most guns and puffers have got going.
constexpr std::uint64_t kGenerationsOfGlance = 256;

std::string verdictOn(Session& session, const Rect& region, const Topology& grid, std::uint64_t most,
                      const ProgressCallback& onProgress) {
  const auto run = [&](std::uint64_t generations, const ProgressCallback& report) {
    const auto copy = session.createCopy(region, grid);
    const Pattern start = startForPortrait(*copy);
    const Identity identity = identify(*copy, generations, report);
    return std::pair(portraitOf(
                         *copy, identity, [&] { return !report(1); }, start),
                     copy->generation() - session.generation());
  };
  const auto isKnown = [](const Portrait& portrait) {
    return portrait.growth || portrait.identity.kind != Identity::Kind::Unknown;
  };
  // What grows never repeats, so it is looked for before the long wait.
  const bool mayBeKnownToGrow = whyNoObjects(session.rule()).empty() && session.inspect([&](Engine& engine) {
    return engine.summarize(region).population;
  }) <= kMostCellsDescribed;
  if (mayBeKnownToGrow && most > kGenerationsOfGlance) {
    const Portrait glance = run(kGenerationsOfGlance, [&](double /*share*/) { return onProgress(0); }).first;
    if (isKnown(glance)) return describe(glance);
  }
  const auto [portrait, generations] = run(most, onProgress);
  return isKnown(portrait) ? describe(portrait)
                           : fmt::format("No repeat within {}", counted(generations, "generation"));
}

}  // namespace

void Analysis::identify() {
  const auto work = [most = lookAhead_](Session& session, const ProgressCallback& onProgress) {
    const Rect selection = session.canvas().selection();
    // A selection that holds every cell is no fragment, so it keeps its grid.
    const bool whole = selection.empty() ||
                       BigRect(selection).contains(session.timeline().summarize().bounds.value_or(selection));
    const std::string verdict = verdictOn(session, whole ? kEverywhere : selection,
                                          whole ? session.topology() : Topology{}, most, onProgress);
    session.notify(verdict);
    return Finding{fmt::format("The {} at generation {}", selection.empty() ? "universe" : "selection",
                               session.generation()),
                   verdict, session.timeline().now().event};
  };
  tab_.runner().ask({"Identifying"}, work,
                    [this](const std::optional<Finding>& finding) { finding_ = finding.value_or(finding_); });
}

void Analysis::setStopsWhenStable(bool stops) {
  stopsWhenStable_ = stops;
  tab_.runner().setStopsWhenStable(stops);
}

void Analysis::setCountEvery(std::uint64_t generations) {
  countEvery_ = generations;
  tab_.runner().ask(
      [generations](Session& session) { session.timeline().populationLog().setEvery(generations); });
}

}  // namespace vklife
