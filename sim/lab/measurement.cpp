#include "sim/lab/measurement.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace vklife {
std::string describe(const Trial& trial) {
  if (trial.engine != kCellEngine) return std::string(trial.engine.name);
  const CellTuning& cell = trial.tuning.cell;
  return fmt::format("cell {} {}{}{}{}", nameOf(cell.variant), cell.workgroup.name(),
                     cell.branchCost > 0 ? fmt::format(", cost {}", cell.branchCost) : "",
                     cell.sharedTile ? ", shared" : "", trial.readBack ? ", read back" : "");
}

bool indistinguishable(const Measurement& a, const Measurement& b) {
  constexpr double kNegligible = 1.03;
  const bool overlap = a.repeats.front() <= b.repeats.back() && b.repeats.front() <= a.repeats.back();
  return overlap || std::max(a.median(), b.median()) < kNegligible * std::min(a.median(), b.median());
}

}  // namespace vklife
