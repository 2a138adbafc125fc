#include "sim/run/measurement.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace vklife {
namespace {

// Three significant digits, in the largest of `units` (each a thousand times the last) that fits.
template <std::size_t Count>
std::string scaled(double value, const std::array<const char*, Count>& units) {
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < Count; ++unit) value /= 1000;
  const int decimals = value >= 99.95 || value == 0 ? 0 : (value >= 9.995 ? 1 : 2);
  return fmt::format("{:.{}f}{}", value, decimals, units[unit]);
}

}  // namespace

std::string describe(const Trial& trial) {
  if (trial.engine != EngineKind::Cell) return std::string(nameOf(trial.engine));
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

std::string describeCount(double count) { return scaled(count, std::array{"", " k", " M", " G", " T"}); }

std::string describeSeconds(double seconds) {
  return scaled(seconds * 1e9, std::array{" ns", " µs", " ms", " s"});
}

}  // namespace vklife
