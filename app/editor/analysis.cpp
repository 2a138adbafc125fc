#include "app/editor/analysis.hpp"

#include <fmt/format.h>

#include "sim/analysis/identify.hpp"
#include "sim/base/wording.hpp"

namespace vklife {

void Analysis::identify() {
  const auto work = [most = lookAhead_](Session& session, const ProgressCallback& onProgress) {
    const Rect selection = session.canvas().selection();
    // A selection that holds every cell is no fragment, so it keeps its grid.
    const bool whole = selection.empty() ||
                       BigRect(selection).contains(session.timeline().summarize().bounds.value_or(selection));
    const auto copy =
        session.createCopy(whole ? kEverywhere : selection, whole ? session.topology() : Topology{});
    const Identity identity = vklife::identify(*copy, most, onProgress);
    const std::string verdict =
        identity.kind == Identity::Kind::Unknown
            ? fmt::format("No repeat within {}",
                          counted(copy->generation() - session.generation(), "generation"))
            : describe(identity);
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
